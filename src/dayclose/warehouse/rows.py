"""The statements that move rows at publication."""

from collections.abc import Iterable, Mapping
from datetime import date

from dayclose.plan.ownership import Claim
from dayclose.warehouse.database import Database, ident, idents, scalar
from dayclose.warehouse.shapes import Location, definitions
from dayclose.warehouse.versions import FROM, HIGH, LOW, UNTIL, between


def row_hash(columns: Iterable[str]) -> str:
    # As text, because some types have no equality, and others call 1.0 and 1.00 equal.
    return f"md5(row({idents(columns)})::text)::uuid"


def create_archive(archive: Location, columns: Mapping[str, str], *, hashed: bool) -> str:
    marks = [FROM, UNTIL, *([HIGH, LOW] if hashed else [])]
    return f"create table {archive.sql} ({definitions(dict.fromkeys(marks, 'bigint') | dict(columns))})"


def _hashed(table: Location, columns: Iterable[str], condition: str = "true") -> str:
    """Each row with its place and a hash of 128 bits, which takes half the time of md5."""
    return f"""select place, hashtextextended(line, 1) as high, hashtextextended(line, 2) as low, whole from (
        select ctid as place, row({idents(columns)})::text as line, (dayclose_row.*)::{table.sql} as whole
        from {table.sql} dayclose_row where {condition} offset 0) lines"""


def write_archive(db: Database, source: Location, columns: Iterable[str], archive: Location, publication: int) -> int:
    """Brings the archive's open rows to those of the source, and returns their number. Only differences are written."""
    values = ", ".join(f"(whole).{ident(name)}" for name in columns)
    open_rows = f"from {archive.sql} where {UNTIL} is null"

    def insert(condition: str) -> str:
        rows = _hashed(source, columns, condition)
        return f"insert into {archive.sql} select {publication}, null, high, low, {values} from ({rows}) rows"

    if not scalar(db, f"select exists (select {open_rows})"):
        return db.execute(insert("true")).rowcount
    changed = "(high, low) in (select * from changed)"
    return scalar(
        db,
        f"""with new as materialized (select place, high, low from ({_hashed(source, columns)}) rows),
        changed as materialized (
            select high, low
            from (select high, low, 1 as side from new union all select {HIGH}, {LOW}, -1 {open_rows}) sides
            group by high, low having sum(side) <> 0
        ),
        closed as (
            update {archive.sql} set {UNTIL} = {publication}
            where {UNTIL} is null and ({HIGH}, {LOW}) in (select * from changed)
        ),
        opened as ({insert(f"ctid = any(array(select place from new where {changed}))")})
        select count(*) from new""",
    )


def write_official(
    db: Database, table: Location, columns: Iterable[str], archive: Location, publication: int, *, same_columns: bool
) -> None:
    """Makes the archive's change in the official table too, if that held the archive's rows until now.

    Otherwise, as after an older date's version or an edit by hand, it replaces every row.
    """
    names = idents(columns)
    is_in_step = same_columns and scalar(
        db,
        f"""with closed as materialized (
            select distinct {HIGH} as high, {LOW} as low from {archive.sql} where {UNTIL} = {publication}
        ),
        shown as (
            select sum(high) as highs, sum(low) as lows, array_agg(place) filter (where closed is not null) as places
            from ({_hashed(table, columns)}) old left join closed using (high, low)
        ),
        agreed as materialized (
            select places from shown where (highs, lows) = (
                select sum({HIGH}), sum({LOW}) from {archive.sql}
                where {FROM} < {publication} and ({UNTIL} is null or {UNTIL} = {publication})
            )
        ),
        deleted as (delete from {table.sql} where ctid = any((select places from agreed)::tid[]))
        select exists (select from agreed)""",
    )
    written = f"{FROM} = {publication}" if is_in_step else f"{UNTIL} is null"
    insert = f"insert into {table.sql} ({names}) select {names} from {archive.sql} where {written}"
    db.execute(insert if is_in_step else f"delete from {table.sql}; {insert}")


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
