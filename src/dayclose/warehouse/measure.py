"""The gate's queries. Each reads in a transaction of its own, which cannot write."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import psycopg
from psycopg import postgres

from dayclose.spec.gate import Tolerance
from dayclose.warehouse.database import Database, ident, literal
from dayclose.warehouse.error_text import error_without_values

log = logging.getLogger(__name__)

_NUMBER_TYPES = {postgres.types[name].oid for name in ("int2", "int4", "int8", "numeric", "float4", "float8", "money")}
_DIFFERENCES_KEPT = 20
# psycopg counts these SQLSTATE classes as operational: a function that failed, or a query past a limit.
_FAULTS_OF_THE_QUERY = ("2F", "38", "39", "54")


class QueryError(Exception):
    """A check's own SQL is wrong, as opposed to the warehouse being away. The ledger keeps the message."""


@contextmanager
def _reading(db: Database) -> Iterator[psycopg.Cursor[Any]]:
    try:
        with db.transaction(force_rollback=True):
            db.execute("set transaction read only")
            # A binary cursor takes one statement only, so no query can end the transaction and go on.
            yield db.cursor(binary=True)
    except psycopg.Error as error:
        if isinstance(error, psycopg.OperationalError) and not (error.sqlstate or "").startswith(_FAULTS_OF_THE_QUERY):
            raise
        log.warning("a check's query failed: %s", error.diag.message_primary or error)
        raise QueryError(error_without_values(error)) from error


def _enclosed(query: str) -> str:
    return f"(\n{query.strip().removesuffix(';')}\n)"


def _one_row(cursor: psycopg.Cursor[Any], query: str) -> tuple[Any, ...]:
    rows = cursor.execute(query).fetchmany(2)
    if len(rows) != 1:
        raise QueryError("the measure should be an aggregate, such as sum(amount)")
    return rows[0]


def rows_of(relation: str, *, date_column: str | None, day: date, where: str | None) -> str:
    """A query for the rows that a check measures."""
    conditions = [f"{ident(date_column)}::date = {literal(day)}"] if date_column else []
    conditions += [_enclosed(where)] if where else []
    return f"select * from {relation} as measured where {' and '.join(conditions) or 'true'}"


def count_rows(db: Database, query: str) -> int:
    with _reading(db) as cursor:
        return _one_row(cursor, f"select count(*) from {_enclosed(query)} as found")[0]


def count_filled(db: Database, query: str, column: str) -> tuple[int, int]:
    """How many rows have a value in the column, and how many there are."""
    with _reading(db) as cursor:
        return _one_row(cursor, f"select count({ident(column)}), count(*) from {_enclosed(query)} as found")


def aggregate(db: Database, query: str, measure: str) -> Decimal | None:
    with _reading(db) as cursor:
        # With `group by ()`, PostgreSQL refuses a measure that is a bare column.
        return _one_row(cursor, f"select {_enclosed(measure)}::numeric from {_enclosed(query)} as found group by ()")[0]


def newest(db: Database, query: str, column: str, timezone: str) -> datetime | None:
    """As a local time in the zone."""
    with _reading(db) as cursor:
        cursor.execute("select set_config('timezone', %s, true)", [timezone])
        return _one_row(cursor, f"select max({ident(column)})::timestamp from {_enclosed(query)} as found")[0]


@dataclass(frozen=True)
class Pair:
    """What the two sides of a reconciliation hold for one key. Numbers are text, exactly as PostgreSQL has them."""

    key: list[str | None]
    actual_rows: int
    expected_rows: int
    actual: str | None
    expected: str | None
    difference: str | None


@dataclass(frozen=True)
class Reconciliation:
    keys: int = 0
    differing: int = 0
    actual: str | None = None
    expected: str | None = None
    worst: Sequence[Pair] = ()


def reconcile(db: Database, *, actual: str, expected: str, by: Sequence[str], tolerance: Tolerance) -> Reconciliation:
    """Compares in the warehouse, in exact decimals, so that any number of keys takes no memory here."""
    keys = [f"key_{index}" for index in range(len(by))]
    allowed = f"{tolerance.amount:f}" + (" * 0.01 * abs(expected)" if tolerance.is_percent else "")
    with _reading(db) as cursor:
        rows = cursor.execute(f"""
            with sides as (
                {_side(cursor, "actual", actual, by)} union all {_side(cursor, "expected", expected, by)}
            ), pairs as (
                select array[{", ".join(f"{key}::text" for key in keys)}]::text[] as key,
                    count(*) filter (where side = 'actual') as actual_rows,
                    count(*) filter (where side = 'expected') as expected_rows,
                    sum(value) filter (where side = 'actual') as actual,
                    sum(value) filter (where side = 'expected') as expected
                from sides group by ({", ".join(keys)}) having count(*) > 0
            ), judged as (
                -- PostgreSQL holds NaN equal to itself, and above infinity.
                select *, abs(actual - expected) as gap,
                    (actual_rows = 1 and expected_rows = 1 and abs(actual - expected) <= {allowed}
                        and abs(actual - expected) < 'infinity') is not true as differs
                from pairs
            )
            select count(*) over (), count(*) filter (where differs) over (),
                (sum(actual) over ())::text, (sum(expected) over ())::text,
                differs, key, actual_rows, expected_rows, actual::text, expected::text, (actual - expected)::text
            from judged order by differs desc, gap desc nulls first, key limit {_DIFFERENCES_KEPT}
        """).fetchall()
    if not rows:
        return Reconciliation()
    count, differing, actual_total, expected_total = rows[0][:4]
    return Reconciliation(count, differing, actual_total, expected_total, [Pair(*row[5:]) for row in rows if row[4]])


def _side(cursor: psycopg.Cursor[Any], side: str, query: str, by: Sequence[str]) -> str:
    columns = cursor.execute(f"select * from {_enclosed(query)} as found limit 0").description or []
    names = [column.name for column in columns]
    values = [column for column in columns if column.name not in by]
    if len(values) != 1 or values[0].type_code not in _NUMBER_TYPES or any(names.count(key) != 1 for key in by):
        returned = ", ".join(f"{column.name} ({column.type_display})" for column in columns)
        wanted = f"{', '.join(by)} and one number" if by else "one number"
        raise QueryError(f"`{side}` should return {wanted}, but returns {returned or 'no columns'}")
    keys = "".join(f"{ident(key)} as key_{index}, " for index, key in enumerate(by))
    # A float's own cast to numeric drops its last digits.
    value = ident(values[0].name) + ("::text" if values[0].type_display.startswith("float") else "")
    return f"select {keys}'{side}' as side, {value}::numeric as value from {_enclosed(query)} as found"


@dataclass(frozen=True)
class Profile:
    rows: int
    distinct_rows: int
    fingerprint: str
    filled: dict[str, int]
    zeros: dict[str, int]
    magnitudes: dict[str, float | None]
    """The geometric mean of the absolute values besides zero, which no few large ones can move."""


def profile(
    db: Database, relation: str, types: Mapping[str, str], *, amounts: Sequence[str], content: Sequence[str]
) -> Profile:
    """Measures a load in one scan. The fingerprint covers the `content` columns, whatever the order of the rows."""

    def row_hash(columns: Sequence[str]) -> str:
        cells = (ident(name) + ("::text" if types[name] == "json" else "") for name in columns)
        return f"hash_record_extended(row({', '.join(cells)}), 0)"

    filled = ", ".join(f"count({ident(name)})" for name in types)
    zeros = ", ".join(f"count(*) filter (where {ident(name)} = 0)" for name in amounts)
    magnitudes = ", ".join(
        f"""exp(avg(ln(abs(nullif({name}, 0)::float8)))
            filter (where {name} between 1e-300 and 1e300 or {name} between -1e300 and -1e-300))"""
        for name in map(ident, amounts)
    )
    with _reading(db) as cursor:
        rows, distinct_rows, fingerprint, filled_counts, zero_counts, means = _one_row(
            cursor,
            f"""select count(*), count(distinct {row_hash(list(types))}), coalesce(sum({row_hash(content)}), 0)::text,
                array[{filled}], array[{zeros}]::bigint[], array[{magnitudes}]::float8[]
            from {relation} as load""",
        )
    return Profile(
        rows=rows,
        distinct_rows=distinct_rows,
        fingerprint=fingerprint,
        filled=dict(zip(types, filled_counts, strict=True)),
        zeros=dict(zip(amounts, zero_counts, strict=True)),
        magnitudes=dict(zip(amounts, means, strict=True)),
    )


def earlier_measurements(db: Database, pipeline: str, day: date, *, dates: int) -> dict[str, dict[date, Any]]:
    """By check, what the gate recorded for the last published dates before `day`, oldest first."""
    measurements: dict[str, dict[date, Any]] = defaultdict(dict)
    for name, business_date, measured in db.execute(
        """
        select name, business_date, measured -> 'values'
        from (
            select business_date, gate from dayclose.published
            where pipeline = %s and business_date < %s order by business_date desc limit %s
        ) as earlier
        join dayclose.checks on attempt = gate
        where measured ? 'values'
        order by business_date
        """,
        [pipeline, day, dates],
    ):
        measurements[name][business_date] = measured
    return measurements
