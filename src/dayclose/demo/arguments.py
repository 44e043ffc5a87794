"""The options that the generators' command lines share."""

from argparse import ArgumentParser, Namespace
from datetime import date, timedelta


def add_range_and_size(parser: ArgumentParser) -> None:
    parser.add_argument("--from", dest="first", type=date.fromisoformat, required=True, metavar="DATE")
    parser.add_argument("--to", dest="last", type=date.fromisoformat, metavar="DATE", help="default: --from")
    parser.add_argument("--customers", type=int, default=500, metavar="N", help="default: %(default)s")


def chosen_days(parser: ArgumentParser, args: Namespace) -> list[date]:
    last = args.last or args.first
    if last < args.first:
        parser.error(f"--to {last} is before --from {args.first}")
    if args.customers < 1:
        parser.error("--customers should be at least 1")
    return [args.first + timedelta(days=offset) for offset in range((last - args.first).days + 1)]
