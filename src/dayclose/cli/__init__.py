"""The dayclose command. Each module adds its commands, and imports what they need only when they run."""

import argparse
import json
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from dayclose.errors import DaycloseError

_COMMAND_MODULES = ("demo", "init", "close", "history", "evidence", "phase", "deploy")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dayclose",
        description="Runs a dbt project every night, and never shows an unchecked day.",
        epilog="Exit codes: 0 done; 1 a passing fault, worth a retry; 2 wrong usage or configuration; "
        "3 the data was refused, or an earlier date is open.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _COMMAND_MODULES:
        import_module(f"dayclose.cli.{module}").register(commands)
    return parser


@contextmanager
def _as_a_command() -> Iterator[None]:
    progress = logging.getLogger("dayclose")
    progress.handlers, progress.propagate = [logging.StreamHandler(sys.stderr)], False
    progress.setLevel(logging.INFO)
    # As a container's first process it would ignore SIGTERM, and dbt cancels its queries only on an interrupt.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
        progress.handlers, progress.propagate = [], True


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    try:
        with _as_a_command():
            outcome: dict[str, Any] = {"exit_code": 0, "message": "", **(args.handler(args) or {})}
    except (DaycloseError, KeyboardInterrupt) as error:
        stopped = "it was stopped before it finished; run it again"
        print(f"error: {str(error) or stopped}", file=sys.stderr)
        # Airflow passes the termination message on to the alerts and the ledger.
        message = getattr(error, "for_ledger", stopped)
        outcome = {"exit_code": getattr(error, "exit_code", 1), "message": message, "error": type(error).__name__}
    except BrokenPipeError:  # as in `dayclose status | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    if path := os.getenv("DAYCLOSE_TERMINATION_LOG"):
        # Kubernetes keeps 4 KiB of it.
        outcome["message"] = outcome["message"].encode()[:1800].decode(errors="ignore")
        Path(path).write_text(json.dumps(outcome, ensure_ascii=False))
    return outcome["exit_code"]
