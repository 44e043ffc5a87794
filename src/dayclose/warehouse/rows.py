"""The statements that move rows at publication."""

from collections.abc import Iterable, Mapping
from datetime import date

from dayclose.plan.ownership import Claim
from dayclose.warehouse.database import Database, ident, idents, scalar
from dayclose.warehouse.shapes import Location, definitions
from dayclose.warehouse.versions import FROM, HASH, UNTIL, between


def row_hash(columns: Iterable[str]) -> str:
    # As text, because some types have no equality, and others call 1.0 and 1.00 equal.
    return f"md5(row({idents(columns)})::text)::uuid"


def create_archive(archive: Location, columns: Mapping[str, str], *, hashed: bool) -> str:
    marks = f"{FROM} bigint, {UNTIL} bigint" + (f", {HASH} uuid" if hashed else "")
    return f"create table {archive.sql} ({marks}, {definitions(columns)})"


def write_undated(
    db: Database,
    *,
    source: Location,
    columns: Mapping[str, str],
    publication: int,
    archive: Location,
    official: Location | None,
    official_columns: Iterable[str],
) -> int:
    """Brings the archive and the official table to the source's rows, writing only those that differ.

    The official table is compared for itself, so a row that someone edited by hand is put right.
    """
    names = ", ".join(f"source.{ident(name)}" for name in columns)
    open_rows = f"select {HASH} as hash from {archive.sql} where {UNTIL} is null"
    steps = f"""
        new as materialized (select {row_hash(columns)} as hash, ctid as place from {source.sql}),
        changed as materialized ({_differing(open_rows)}),
        closed as (
            update {archive.sql} set {UNTIL} = {publication}
            where {UNTIL} is null and {HASH} in (select hash from changed)
        ),
        archived as (
            insert into {archive.sql} select {publication}, null, new.hash, {names}
            from new join {source.sql} source on source.ctid = new.place where new.hash in (select hash from changed)
        )"""
    if official:
        shown = row_hash(columns)
        if later_columns := [name for name in official_columns if name not in columns]:
            shown = f"case when num_nonnulls({idents(later_columns)}) = 0 then {shown} else md5('')::uuid end"
        steps += f""",
        old as materialized (select {shown} as hash, ctid as place from {official.sql}),
        differing as materialized ({_differing("select hash from old")}),
        deleted as (
            delete from {official.sql}
            where ctid = any(array(select place from old where hash in (select hash from differing))) returning 1
        ),
        inserted as (
            insert into {official.sql} ({idents(columns)}) select {names} from {source.sql} source
            where ctid = any(array(select place from new where hash in (select hash from differing)))
                and (select count(*) from deleted) >= 0  -- delete first, for the sake of unique indexes
        )"""
    return scalar(db, f"with {steps} select count(*) from new")


def _differing(old: str) -> str:
    return f"""select hash from (select hash, 1 as side from new union all select hash, -1 from ({old}) old) sides
        group by hash having sum(side) <> 0"""


def dates_condition(date_column: str, first: date, last: date) -> str:
    condition = between(date_column, first, last)
    # Rows from before the table was dated may have no date.
    return f"({condition} or {ident(date_column)} is null)" if first == date.min else condition


def archive_dated(
    db: Database,
    *,
    live: Location,
    columns: Iterable[str],
    date_column: str,
    condition: str,
    owners: list[Claim],
    publication: int,
    archive: Location,
) -> None:
    """Moves rows from a live table to its archive, each marked with the publication that wrote it."""
    cases = " ".join(f"when {between(date_column, each.first, each.last)} then {each.publication}" for each in owners)
    names = idents(columns)
    db.execute(
        f"""with replaced as (delete from {live.sql} where {condition} returning {names})
        insert into {archive.sql} ({FROM}, {UNTIL}, {names})
        select {f"case {cases} end" if cases else "null"}, {publication}, {names} from replaced"""
    )


def changed_dates(
    db: Database, date_column: str, columns: Iterable[str], built: str, published: str
) -> list[date | None]:
    """The dates on which two queries' rows differ."""
    marks = f"{ident(date_column)} as day, {row_hash(columns)} as hash"
    rows = db.execute(
        f"""select distinct day from (
            select {marks}, 1 as side from ({built}) built union all select {marks}, -1 from ({published}) published
        ) sides group by day, hash having sum(side) <> 0 order by day"""
    )
    return [day for (day,) in rows]
