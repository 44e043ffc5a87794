"""Compares two sets of rows inside the warehouse."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from dayclose.warehouse.database import Database, column, ident, idents, literal

_NUMBERS = ("smallint", "integer", "bigint", "numeric", "real", "double precision")


@dataclass(frozen=True)
class Rows:
    query: str
    columns: Mapping[str, str]


def row_hash(columns: Iterable[str]) -> str:
    # As text, because some types have no equality, and others call 1.0 and 1.00 equal.
    return f"md5(row({idents(columns)})::text)::uuid"


def compare(db: Database, before: Rows, after: Rows, limit: int) -> dict[str, Any]:
    """Counts and samples of the rows that differ on the shared columns, and the totals that differ."""
    shared = [name for name in before.columns if name in after.columns]
    names = idents(shared)
    sides = " union all ".join(
        f"select {row_hash(shared)} as hash, {side} as side from ({rows.query}) rows"
        for side, rows in ((-1, before), (1, after))
    )
    db.execute(f"create temp table surplus as select hash, sum(side) as count from ({sides}) sides group by hash")
    counts = (
        "select coalesce(sum(-count) filter (where count < 0), 0), coalesce(sum(count) filter (where count > 0), 0)"
    )
    removed, added = map(int, db.execute(f"{counts} from pg_temp.surplus").fetchall()[0])

    def sample(rows: Rows, sign: str) -> list[dict[str, str | None]]:
        differing = f"{row_hash(shared)} in (select hash from pg_temp.surplus where count {sign} 0)"
        texts = ", ".join(f"{ident(name)}::text" for name in shared)
        query = f"select distinct array[{texts}] from (select {names} from ({rows.query}) rows where {differing}) rows"
        return [dict(zip(shared, row, strict=True)) for row in column(db, f"{query} order by 1 limit {limit:d}")]

    samples = {
        "removed_rows": sample(before, "<") if removed else [],
        "added_rows": sample(after, ">") if added else [],
    }
    db.execute("drop table pg_temp.surplus")
    (rows_before, totals_before), (rows_after, totals_after) = _totals(db, before), _totals(db, after)
    return {
        "rows": {"before": rows_before, "after": rows_after},
        "removed": removed,
        "added": added,
        "columns_removed": [name for name in before.columns if name not in shared],
        "columns_added": [name for name in after.columns if name not in shared],
        "totals": {
            name: {"before": totals_before.get(name), "after": totals_after.get(name)}
            for name in totals_before | totals_after
            if totals_before.get(name) != totals_after.get(name)
        },
        **samples,
    }


def _totals(db: Database, rows: Rows) -> tuple[int, dict[str, Any]]:
    numbers = [name for name, kind in rows.columns.items() if kind.startswith(_NUMBERS) and not kind.endswith("[]")]
    sums = "".join(f", sum({ident(name)}::numeric)" for name in numbers)
    count, *totals = db.execute(f"select count(*){sums} from ({rows.query}) rows").fetchall()[0]
    return count, dict(zip(numbers, totals, strict=True))


def fingerprint(db: Database, rows: Rows, clock_start: datetime) -> dict[str, Any]:
    """A digest of each column, and of whole rows under the empty name. Times read off the clock are left out."""
    values = {}
    for name, kind in rows.columns.items():
        value = ident(name)
        if kind.startswith("timestamp"):
            # dbt stamps snapshots in UTC with no zone.
            span = f"between {literal(clock_start)} and clock_timestamp()"
            in_utc = f"{value}::timestamp at time zone 'UTC'"
            value = f"case when not ({value} {span} or {in_utc} {span}) then {value} end"
        if name != "dbt_scd_id":
            values[name] = value
    values[""] = ", ".join(values.values())
    sums = ", ".join(f"sum(hashtextextended(row({value})::text, 0))" for value in values.values())
    return dict(zip(values, db.execute(f"select {sums} from ({rows.query}) rows").fetchall()[0], strict=True))
