"""Feeds pipelines/bank."""

import argparse
import os
import signal
import sys
from pathlib import Path

import psycopg

from dayclose.demo.arguments import add_range_and_size, chosen_days
from dayclose.demo.bank.books import Books
from dayclose.demo.bank.extracts import SPOILS, prepare_day
from dayclose.demo.bank.fx_api import fx_server


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dayclose.demo.bank", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    prepare = commands.add_parser("prepare", help="write days to the core and the inbox, replacing what they held")
    prepare.add_argument("--core-uri", default=os.getenv("CORE_URI"), metavar="URI", help="default: $CORE_URI")
    prepare.add_argument("--inbox", type=Path, required=True, metavar="DIR")
    add_range_and_size(prepare)
    kinds = "; ".join(f"{kind}: {effect}" for kind, effect in SPOILS.items())
    prepare.add_argument("--spoil", choices=SPOILS, metavar="KIND", help=kinds)
    serve = commands.add_parser("serve-fx", help="serve the exchange rates of any date")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8000)
    args = parser.parse_args()

    if args.command == "serve-fx":
        # As a container's first process, Python would ignore SIGTERM.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        try:
            server = fx_server(args.host, args.port)
        except (OSError, OverflowError) as error:
            sys.exit(f"error: could not listen on {args.host}:{args.port}: {error}")
        print(f"serving rates on port {server.server_port}", flush=True)
        server.serve_forever()
        return
    if not args.core_uri:
        prepare.error("name the core-banking database with --core-uri or CORE_URI")
    for day in chosen_days(prepare, args):
        try:
            prepare_day(args.core_uri, args.inbox, Books(day, args.customers), args.spoil)
        except (psycopg.OperationalError, OSError) as error:
            sys.exit(f"error: could not prepare {day}: {error}")
        print(f"{day}: {SPOILS.get(args.spoil, 'prepared')}")


if __name__ == "__main__":
    main()
