"""The dayclose command. Each module adds its commands, and imports what they need only when they run."""

import argparse
import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from dayclose.errors import DaycloseError

_COMMAND_MODULES = ("demo", "close", "history", "evidence", "phase", "deploy")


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


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    progress = logging.getLogger("dayclose")
    progress.handlers = [logging.StreamHandler(sys.stderr)]
    progress.setLevel(logging.INFO)
    try:
        args.handler(args)
    except DaycloseError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_code
    return 0
