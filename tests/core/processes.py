"""Runs dayclose in processes that can be killed. They fork from one that has imported dbt, so they start at once."""

import multiprocessing
import os
import sys
import time
from pathlib import Path

from dayclose.cli import main

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.core.warm"])


def _command(environment, args):
    os.environ.update(environment)
    sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    sys.exit(main(args))


def start(*args):
    process = _context.Process(target=_command, args=(dict(os.environ), [str(arg) for arg in args]), daemon=True)
    process.start()
    return process


def exit_code(process):
    process.join(120)
    return process.exitcode


def kill_after(seconds, *args):
    """Returns whether the command was still running."""
    process = start(*args)
    process.join(seconds)
    process.kill()
    return exit_code(process) == -9


def wait_until(db, query):
    for _ in range(1200):
        if db.execute(query).fetchone()[0]:
            return
        time.sleep(0.05)
    raise AssertionError(f"never became true: {query}")
