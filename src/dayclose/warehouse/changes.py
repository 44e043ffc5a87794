"""Finds how two sets of rows differ, and makes that change in a table.

A set of changes is a query for a table's columns and `dayclose_count`: how many such rows come or, if it is
negative, go. Rows are the same only if they print the same, so 1.0 is not 1.00.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dayclose.errors import PassingFault
from dayclose.warehouse.database import Database, ident, idents
from dayclose.warehouse.shapes import Location

COUNT = "dayclose_count"

# Equal values of these types print the same. They compare several times as fast as their text.
_EXACT = ("smallint", "integer", "bigint", "boolean", "date", "uuid", "timestamp", "text", "character varying")
_MOST_PROBES = 4


class OutOfStep(PassingFault):
    """A table lacks rows that were to be removed from it."""


@dataclass(frozen=True)
class Changes:
    """A set of changes in a temporary table, with one row for each distinct value."""

    table: Location
    columns: Mapping[str, str]
    removed: int
    added: int

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)

    def rows(self, sign: str) -> str:
        """A query for the rows that come (>) or go (<), each as often as it does."""
        return f"""select {idents(self.columns)} from {self.table.sql}, generate_series(1, abs({COUNT})) dayclose_copy
            where {COUNT} {sign} 0"""


def counted(rows: str, columns: Iterable[str], count: int | str) -> str:
    """The rows of a query as changes."""
    return f"select {_list(*map(ident, columns), f'{count} as {COUNT}')} from ({rows}) dayclose_rows"


def net(sides: Iterable[str], columns: Mapping[str, str]) -> str:
    """Adds up sets of changes, and leaves out what cancels."""
    keys = [_comparable(ident(name), kind) for name, kind in columns.items()]
    named = [f"{key} as {ident(name)}" for key, name in zip(keys, columns, strict=True)]
    values = [f"{ident(name)}::{kind} as {ident(name)}" for name, kind in columns.items()]
    return f"""select {_list(*values, COUNT)} from (
        select {_list(*named, f"sum({COUNT})::bigint as {COUNT}")} from ({" union all ".join(sides)}) dayclose_sides
        group by ({", ".join(keys)}) having sum({COUNT}) <> 0
    ) dayclose_sums"""


def as_rows(changes: str, columns: Iterable[str]) -> str:
    """The rows that a set of changes would put into an empty table."""
    return f"select {idents(columns)} from ({changes}) dayclose_net, generate_series(1, {COUNT}) dayclose_copy"


def collect(db: Database, sides: Iterable[str], columns: Mapping[str, str]) -> Changes:
    """Adds up sets of changes into a table that lasts until the next call."""
    table = Location("pg_temp", "dayclose_changes")
    cursor = db.execute(
        f"""drop table if exists {table.sql};
        create temp table {table.sql} on commit drop as {net(sides, columns)};
        select coalesce(sum(-{COUNT}) filter (where {COUNT} < 0), 0),
            coalesce(sum({COUNT}) filter (where {COUNT} > 0), 0)
        from {table.sql}"""
    )
    removed, added = cursor.set_result(-1).fetchall()[0]
    return Changes(table, columns, int(removed), int(added))


def remove_rows(db: Database, table: Location, changes: Changes, indexes: Iterable[str]) -> None:
    """Deletes the rows that go. It finds them through an index where the table has one that helps."""
    if not changes.removed:
        return
    probes = _probes(db, changes, indexes)
    sides = [[f"{side}.{ident(name)}" for name in changes.columns] for side in ("stored", "change")]
    if probes:
        conditions = [f"stored.{ident(name)} = change.{ident(name)}" for name in probes]
        conditions += [
            f"{_comparable(stored, kind)} is not distinct from {_comparable(change, kind)}"
            for stored, change, kind in zip(*sides, changes.columns.values(), strict=True)
        ]
    else:
        conditions = [" = ".join(f"row({', '.join(side)})::text" for side in sides)]
    deleted = db.execute(
        f"""delete from {table.sql} where ctid = any(array(
            select place from (
                select stored.ctid as place, change.{COUNT}, row_number() over (partition by change.ctid) as copy
                from {changes.table.sql} change join {table.sql} stored on {" and ".join(conditions)}
                where change.{COUNT} < 0
            ) found where copy <= -{COUNT}
        ))"""
    ).rowcount
    if deleted != changes.removed:
        raise OutOfStep(f"{table} lacks {changes.removed - deleted} of the rows that its last version had")


def _probes(db: Database, changes: Changes, indexes: Iterable[str]) -> list[str]:
    """A few columns that are never null in the rows that go, and tell them apart. None, if there are no such."""
    names = [name for name, kind in changes.columns.items() if is_exact(kind) or _is_numeric(kind)]
    if not names:
        return []
    db.execute(f"analyze {changes.table.sql}")
    going = f"from {changes.table.sql} where {COUNT} < 0"
    nulls = ", ".join(f"bool_or({ident(name)} is null)" for name in names)
    distinct = ", ".join(f"count(distinct {ident(name)})" for name in names)
    has_nulls, (sampled, *spreads) = db.execute(
        f"""select (select array[{nulls}] {going}),
            (select array[count(*), {distinct}] from (select * {going} limit 1000) sample)"""
    ).fetchall()[0]
    spread = {name: count for name, count, is_null in zip(names, spreads, has_nulls, strict=True) if not is_null}
    definitions = " ".join(indexes)

    def is_indexed(name: str) -> bool:
        return any(f"({spelling}{end}" in definitions for spelling in (name, ident(name)) for end in ",)")

    probes = sorted(spread, key=lambda name: (not is_indexed(name), -spread[name]))[:_MOST_PROBES]
    if not probes or (sampled > 20 and max(spread[name] for name in probes) * 4 < sampled):
        return []
    return probes


def is_exact(kind: str) -> bool:
    return kind.startswith(_EXACT) and "." not in kind and "[]" not in kind and " collate " not in kind


def _is_numeric(kind: str) -> bool:
    return kind.startswith("numeric") and "[]" not in kind


def _comparable(value: str, kind: str) -> str:
    has_fixed_scale = _is_numeric(kind) and "(" in kind
    if is_exact(kind) or has_fixed_scale:
        return value
    # A cast to text would drop the padding of a char. Some other types have no equality.
    text = f"textin(bpcharout({value}))" if kind.startswith(("character(", "bpchar")) and "[]" not in kind else value
    return f'{text}::text collate "C"'


def _list(*values: str) -> str:
    return ", ".join(values)
