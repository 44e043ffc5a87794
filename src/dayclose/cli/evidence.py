"""status, report, diff, sql and verify."""

import json
from argparse import ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from dayclose.cli.arguments import add_command, business_date, pipeline_of
from dayclose.errors import ConfigError, Refused


def _side(text: str) -> int | str:
    if text in ("quarantined", "published"):
        return text
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a version's number, published or quarantined")
    return int(text)


def register(commands: _SubParsersAction) -> None:
    listing = add_command(commands, "status", status, "list dates and their states")
    listing.add_argument("--from", dest="first", type=business_date, default=date.min, metavar="DATE")
    listing.add_argument("--to", dest="last", type=business_date, default=date.max, metavar="DATE")
    reporting = add_command(commands, "report", report, "show a date's inputs, checks, actors and versions", dated=True)
    summary = "show how a date differs from its previous version, or its quarantined build from what is published"
    comparing = add_command(commands, "diff", diff, summary, dated=True)
    comparing.add_argument("--from", dest="before", type=_side, metavar="VERSION", help="a number, or published")
    comparing.add_argument("--to", dest="after", type=_side, metavar="VERSION", help="a number, or quarantined")
    comparing.add_argument("--table", help="only this table")
    comparing.add_argument("--limit", type=int, default=10, help="rows to show of each kind (default: 10)")
    reporting.add_argument("--html", type=Path, metavar="FILE", help="write the date's page as one file")
    for parser in (listing, reporting, comparing):
        parser.add_argument("--json", action="store_true", help="print JSON")
    parser = add_command(commands, "sql", sql, "print the query for a table in one version of a date", dated=True)
    parser.add_argument("--table", required=True)
    parser.add_argument("--version", type=_side, default="published", help="a number, from 1, or quarantined")
    add_command(commands, "verify", verify, "compare the ledger, the archives, the workspace and the official tables")


def _show(args: Namespace, found: Any, view: Callable[[Any], None]) -> None:
    if args.json:
        print(json.dumps(found, indent=2, default=lambda value: getattr(value, "isoformat", value.__str__)()))
    else:
        view(found)


def status(args: Namespace) -> None:
    from dayclose.cli import views
    from dayclose.evidence.report import status
    from dayclose.warehouse.migrate import open_ledger

    pipeline = pipeline_of(args)
    with open_ledger(pipeline.warehouse) as db:
        _show(args, status(db, pipeline.name, args.first, args.last), views.show_status)


def report(args: Namespace) -> None:
    from dayclose.cli import views
    from dayclose.evidence.report import report
    from dayclose.warehouse.migrate import open_ledger

    pipeline = pipeline_of(args)
    with open_ledger(pipeline.warehouse) as db:
        found = report(db, pipeline.name, args.date)
    if not args.html:
        _show(args, found, views.show_report)
        return
    from dayclose.board import date_page

    try:
        args.html.write_text(date_page(pipeline, found), encoding="utf-8")
    except OSError as error:
        raise ConfigError(f"--html: {args.html}: {error.strerror}") from None


def diff(args: Namespace) -> None:
    from dayclose.cli import views
    from dayclose.evidence.diff import diff
    from dayclose.warehouse.migrate import open_ledger

    pipeline = pipeline_of(args)
    with open_ledger(pipeline.warehouse) as db:
        _show(
            args,
            diff(db, pipeline, args.date, args.before, args.after, args.table, max(args.limit, 0)),
            views.show_diff,
        )


def sql(args: Namespace) -> None:
    from dayclose.evidence.diff import query_for
    from dayclose.warehouse.migrate import open_ledger

    pipeline = pipeline_of(args)
    with open_ledger(pipeline.warehouse) as db:
        print(query_for(db, pipeline, args.date, args.version, args.table))


def verify(args: Namespace) -> None:
    from dayclose.warehouse.migrate import ledger_format, open_ledger
    from dayclose.warehouse.verification import differences

    pipeline = pipeline_of(args)
    with open_ledger(pipeline.warehouse) as db:
        checked, faults = differences(db, pipeline.name) if ledger_format(db) else (0, [])
    if faults:
        raise Refused(f"{pipeline.name} is not as it was published:\n" + "\n".join(faults))
    print(f"{pipeline.name}: all {checked} relations are as they were published")
