"""The checks under `gate`. Each is first rendered, which needs no warehouse, and then run."""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import datetime, time
from functools import partial

from dayclose.checks.finding import Finding
from dayclose.checks.past import MEASURE, Past
from dayclose.checks.rendering import look_up, render, rows_measured
from dayclose.plan.subject import Subject
from dayclose.spec.gate import Check, Distribution, Freshness, NullRate, Reconcile, Volume
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import measure
from dayclose.warehouse.database import Database

_DIFFERENCES_NAMED = 3


def prepare(check: Check, pipeline: Pipeline, subject: Subject) -> Callable[[Database, Past], Finding]:
    """Raises ConfigError if the check names what the close does not have."""
    if sides := check.reconcile:
        return partial(_reconcile, sides, render(sides.actual, subject), render(sides.expected, subject))
    if check.no_rows:
        return partial(_no_rows, render(check.no_rows, subject))
    of_column = check.freshness or check.null_rate
    if of_column and of_column.of in pipeline.sources:
        columns = {**pipeline.sources[of_column.of].column_types, "business_date": "date"}
        look_up(columns, of_column.column, f"the source {of_column.of} has no column")
    if check.freshness:
        oldest = datetime.combine(subject.day, time()) - check.freshness.max_age
        timezone = pipeline.schedule.timezone if pipeline.schedule else "UTC"
        return partial(_freshness, check.freshness, rows_measured(check.freshness, subject), oldest, timezone)
    if check.null_rate:
        return partial(_null_rate, check.name, check.null_rate, rows_measured(check.null_rate, subject))
    if check.distribution:
        rows = rows_measured(check.distribution, subject)
        return partial(_distribution, check.name, check.distribution, rows, render(check.distribution.measure, subject))
    assert check.volume
    return partial(_volume, check.name, check.volume, rows_measured(check.volume, subject))


def _reconcile(check: Reconcile, actual: str, expected: str, db: Database, past: Past) -> Finding:
    found = measure.reconcile(db, actual=actual, expected=expected, by=check.by, tolerance=check.tolerance)
    measured = asdict(found) | {"by": check.by, "tolerance": str(check.tolerance)}
    if not found.keys:
        return Finding(False, "neither side returned a row, so nothing was compared", measured)
    if not found.differing:
        agreed = f"{found.keys:,} keys agree" if check.by else f"{found.actual} agrees with {found.expected}"
        return Finding(True, f"{agreed} within {check.tolerance}", measured)
    named = "; ".join(_describe(pair, check.by) for pair in found.worst[:_DIFFERENCES_NAMED])
    count = f"{found.differing:,} of {found.keys:,} keys differ: " if check.by else ""
    return Finding(False, f"{count}{named} (tolerance {check.tolerance})", measured)


def _describe(pair: measure.Pair, by: list[str]) -> str:
    def side(name: str, rows: int, value: str | None) -> str:
        return f"{name} is {value or 'NULL'}" if rows == 1 else f"{name} has {rows or 'no'} rows"

    key = ", ".join(f"{name} {'NULL' if value is None else value}" for name, value in zip(by, pair.key, strict=True))
    sides = f"{side('actual', pair.actual_rows, pair.actual)}, {side('expected', pair.expected_rows, pair.expected)}"
    return f"for {key}, {sides}" if by else sides


def _no_rows(query: str, db: Database, past: Past) -> Finding:
    # The rows stay in the workspace: the ledger and the alerts have readers who may not see business data.
    rows = measure.count_rows(db, query)
    message = f"{rows:,} row{'s' * (rows != 1)} where there should be none" if rows else "no rows"
    return Finding(not rows, message, {"rows": rows, "sql": query})


def _freshness(check: Freshness, rows: str, oldest: datetime, timezone: str, db: Database, past: Past) -> Finding:
    newest = measure.newest(db, rows, check.column, timezone)
    measured = {"newest": newest and newest.isoformat(), "oldest_allowed": oldest.isoformat(), "timezone": timezone}
    if newest is None:
        return Finding(False, f"{check.column} has no values, so nothing was compared", measured)
    message = f"the newest {check.column} is {newest}; it should be {oldest} or later"
    return Finding(newest >= oldest, message.replace(" 00:00:00", ""), measured)


def _entry(what: str, check: Volume | NullRate) -> str:
    """The name of the series. It spells out what is measured, so a check that is redefined starts afresh."""
    return f"{what} of {check.of}" + (f" where {check.where}" if check.where else "")


def _recording(finding: Finding, entry: str, value: object) -> Finding:
    return replace(finding, measured={"values": {entry: value}, "expected": finding.measured})


def _volume(name: str, check: Volume, rows: str, db: Database, past: Past) -> Finding:
    entry, count = _entry("rows", check), measure.count_rows(db, rows)
    earlier = past.series(name, entry)
    finding = past.judge_count(count, earlier, check.tolerance)
    if not count and not finding.is_judged and 0 not in earlier.values():
        finding = Finding(False, "there are no rows, and no earlier date was published with none")
    return _recording(finding, entry, count)


def _null_rate(name: str, check: NullRate, rows: str, db: Database, past: Past) -> Finding:
    entry = _entry(f"nulls in {check.column}", check)
    filled, count = measure.count_filled(db, rows, check.column)
    finding = Finding(False, "there are no rows, so nothing was compared")
    if count:
        earlier = past.series(name, entry)
        finding = past.judge_share(f"have no {check.column}", count - filled, count, earlier, check.tolerance)
    return _recording(finding, entry, [count - filled, count])


def _distribution(name: str, check: Distribution, rows: str, expression: str, db: Database, past: Past) -> Finding:
    entry = _entry(check.measure, check)
    value = measure.aggregate(db, rows, expression)
    if value is None or not value.is_finite():
        return _recording(Finding(False, f"{check.measure} is {value or 'NULL'}, so nothing was compared"), entry, None)
    finding = past.judge_measure(check.measure, float(value), past.series(name, entry), MEASURE, check.tolerance)
    return _recording(finding, entry, f"{value:f}")
