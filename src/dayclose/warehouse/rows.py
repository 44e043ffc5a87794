"""The statements that move rows at publication."""

from collections.abc import Iterable, Mapping
from datetime import date

from dayclose.plan.ownership import Claim
from dayclose.warehouse.database import Database, ident, idents, scalar
from dayclose.warehouse.shapes import Location, definitions
from dayclose.warehouse.versions import FROM, HIGH, LOW, UNTIL, between


def _line(columns: Iterable[str]) -> str:
    # As text, because some types have no equality, and others call 1.0 and 1.00 equal.
    return f"row({idents(columns)})::text"


def row_hash(columns: Iterable[str]) -> str:
    return f"md5({_line(columns)})::uuid"


def create_archive(archive: Location, columns: Mapping[str, str], *, hashed: bool) -> str:
    marks = [FROM, UNTIL, *([HIGH, LOW] if hashed else [])]
    return f"create table {archive.sql} ({definitions(dict.fromkeys(marks, 'bigint') | dict(columns))})"


def write_archive(db: Database, source: Location, columns: Iterable[str], archive: Location, publication: int) -> int:
    """Brings the archive's open rows to those of the source, and returns their number. Only differences are written."""
    values = ", ".join(f"(whole).{ident(name)}" for name in columns)
    open_rows = f"from {archive.sql} where {UNTIL} is null"
    # Two hashes of 64 bits take half the time of md5.
    hashed = f"""select place, hashtextextended(line, 1) as high, hashtextextended(line, 2) as low, whole from (
        select ctid as place, {_line(columns)} as line, (dayclose_row.*)::{source.sql} as whole
        from {source.sql} dayclose_row offset 0) lines"""
    insert = f"insert into {archive.sql} select {publication}, null, high, low, {values}"
    if not scalar(db, f"select exists (select {open_rows})"):
        return db.execute(f"{insert} from ({hashed}) rows").rowcount
    return scalar(
        db,
        f"""with changed as materialized (
            select high, low, max(place) as place, count(place) as copies
            from (select place, high, low from ({hashed}) new union all select null, {HIGH}, {LOW} {open_rows}) sides
            group by high, low having 2 * count(place) <> count(*)
        ),
        closed as (
            update {archive.sql} set {UNTIL} = {publication}
            where {UNTIL} is null and ({HIGH}, {LOW}) in (select high, low from changed)
        ),
        opened as (
            {insert} from changed, generate_series(1, copies), lateral (
                select (dayclose_row.*)::{source.sql} as whole from {source.sql} dayclose_row
                where dayclose_row.ctid = changed.place offset 0
            ) found
        )
        select count(*) from {source.sql}""",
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
            select distinct {HIGH} as high from {archive.sql} where {UNTIL} = {publication}
        ),
        shown as (
            select sum(high) as total, count(closed.high) as leaving,
                array_agg(place) filter (where closed.high is not null) as places
            from (select ctid as place, hashtextextended({_line(columns)}, 1) as high from {table.sql} offset 0) old
            left join closed using (high)
        ),
        agreed as materialized (
            -- Should a row that stays share half its hash with one that leaves, the counts differ.
            select places from shown where (total, leaving) = (
                select sum({HIGH}), count({UNTIL}) from {archive.sql}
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
