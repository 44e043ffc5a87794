"""Prints evidence for a terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

Record = dict[str, Any]


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S%z}"
    return "" if value is None else str(value)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    if table.rows:
        console = Console(markup=False, emoji=False, highlight=False)
        # Into a pipe, a row stays on one line.
        console.width = console.width if console.is_terminal else 10_000
        console.print(table)
        console.print()


def _note(day: Record) -> str:
    rebuild = f"a newer run is {day['run_state']}" if day["versions"] and day["run_state"] != "published" else ""
    trouble = day["message"] if day["run_state"] in ("quarantined", "waiting") else None
    removed = f"its rows were removed from {', '.join(day['removed_from'])}" if day["removed_from"] else ""
    return "; ".join(
        filter(None, [removed, ": ".join(filter(None, [rebuild, trouble and trouble.splitlines()[0][:200]]))])
    )


def show_status(days: list[Record]) -> None:
    if not days:
        print("No date has been started.")
    rows = (
        (day["business_date"], day["state"], day["versions"] or "", day["published_at"], _note(day)) for day in days
    )
    _table(("date", "state", "version", "published at", "note"), rows)


def show_report(report: Record) -> None:
    print(f"{report['pipeline']} {report['business_date']} is {report['state']}. {_note(report)}\n")
    _table(
        ("version", "run", "published at", "tables", "rows", "note"),
        (
            (
                each["version"],
                each["run"],
                each["published_at"],
                len(each["tables"]),
                sum(each["tables"].values()),
                _marks(each),
            )
            for each in report["versions"]
        ),
    )
    for run in report["runs"]:
        _show_run(run)


def _marks(version: Record) -> str:
    marks = [mark for mark in ("current", "waived", "pruned") if version[mark]]
    return ", ".join([*marks, *([f"restores version {version['restores']}"] if version["restores"] else [])])


def _show_run(run: Record) -> None:
    print(f"Run {run['run']}: {run['kind']} by {run['actor']} at {_text(run['started_at'])}, {run['state']}")
    for label in ("reason", "approver", "commit", "image", "release", "workspace", "message"):
        if run[label]:
            print(f"  {label}: {run[label]}")
    for label in ("models", "tests"):
        if counts := Counter(each["status"] for each in run[label]):
            print(f"  {label}: " + ", ".join(f"{count} {status}" for status, count in counts.items()))
    print()
    _table(
        ("source", "rows", "read from", "sha256"),
        (
            (load["source"] + " (kept)" * load["kept"], load["rows"], each.get("name"), each.get("sha256"))
            for load in run["inputs"]
            for each in load["read"] or [{}]
        ),
    )
    troubled = [each for each in run["models"] if each["status"] == "error"]
    _table(
        ("check", "status", "values"),
        [(each["name"], each["status"], each["message"]) for each in (*troubled, *run["checks"])]
        + [
            (each["name"], each["status"], each["message"] or f"{each['failures'] or 0} failing rows")
            for each in run["tests"]
        ],
    )
    waivers = ((each["name"], each["actor"], each["approver"], each["reason"]) for each in run["waivers"])
    _table(("waived", "by", "approved by", "reason"), waivers)


def show_diff(diff: Record) -> None:
    before, after = (f"version {side}" if isinstance(side, int) else side for side in (diff["before"], diff["after"]))
    print(f"{diff['pipeline']} {diff['business_date']}, from {before} to {after}: ", end="")
    print(f"{len(diff['tables'])} tables differ, {len(diff['unchanged'])} do not.\n")
    for name, table in diff["tables"].items():
        rows = table["rows"]
        counts = f"{table['removed']} removed, {table['added']} added"
        print(f"{name}: {rows['before']} rows before, {rows['after']} after; {counts}")
        for change in ("removed", "added"):
            if table[f"columns_{change}"]:
                print(f"  columns {change}: {', '.join(table[f'columns_{change}'])}")
        totals = (
            (column, each["before"], each["after"], f"{(each['after'] or 0) - (each['before'] or 0):+}")
            for column, each in table["totals"].items()
        )
        _table(("total of", "before", "after", "change"), totals)
        samples = [
            {"": sign, **row} for sign, key in (("-", "removed_rows"), ("+", "added_rows")) for row in table[key]
        ]
        _table(list(samples[0]) if samples else [], (list(row.values()) for row in samples))
