"""Writes the rows of a dated table. The rows that it replaces move to an archive."""

from datetime import date

from dayclose.plan.ownership import owners
from dayclose.warehouse import archive, versions
from dayclose.warehouse.archive import FROM, UNTIL, between
from dayclose.warehouse.database import execute_all, ident, idents, scalar
from dayclose.warehouse.privileges import grants_to_read
from dayclose.warehouse.publishing import references
from dayclose.warehouse.publishing.context import Context, RelationToPublish, Stored
from dayclose.warehouse.publishing.undated import close_logs
from dayclose.warehouse.shapes import Location, definitions, digest
from dayclose.warehouse.versions import ARCHIVE, Version, private_table
from dayclose.warehouse.workspace.dated import dates_removed


def write_dated(context: Context, item: RelationToPublish, relation: int, publication: int) -> Stored:
    assert item.date_column
    db, written = context.db, context.written.get(item.location)
    live = item.location if item.official else private_table(relation)
    if not item.rows:
        return Stored(row_count=scalar(db, f"select count(*) from {live.sql}"), first_date=item.first_date)
    if written and not written.date_column:
        close_logs(db, relation)
    table, names = context.live_table(item, live), idents(item.shape.columns)
    if written and item.first_date == date.min:
        record_removals(context, item, written, publication)
    if written and written.date_column and written.live != live and context.is_a_table(written.live):
        # publish.select changed, so the earlier dates are somewhere else.
        history = archive.live_rows(db, written, "true", item.shape.columns)
        db.execute(f"delete from {table.sql}; insert into {table.sql} ({names}) {history}")
    if live not in context.created or (written and written.live != live):
        if written and written.date_column not in (None, item.date_column) and item.first_date == date.min:
            archive_dates(context, live, written, date.min, publication)
        _archive(context, table, context.columns[live], item.date_column, relation, item.first_date, publication)
    owned = between(item.date_column, item.first_date, context.day)
    insert = f"insert into {table.sql} ({names}) select {names} from ({item.rows}) dayclose_new where {owned}"
    return Stored(row_count=db.execute(insert).rowcount, first_date=item.first_date)


def record_removals(context: Context, item: RelationToPublish, written: Version, publication: int) -> None:
    if not (written.date_column and item.rows and context.is_a_table(written.live)):
        return
    removed = dates_removed(context.db, written, item.rows, item.shape.columns, context.day)
    context.db.cursor().executemany(
        "insert into dayclose.removals values (%s, %s, %s, %s)",
        [(publication, written.relation, day, count) for day, count in removed.items()],
    )


def archive_dates(context: Context, live: Location, dated: Version, first: date, publication: int) -> None:
    """Takes the dates from `first` to the publication's out of a live table, by the date column of a version."""
    assert dated.date_column
    if context.is_a_table(live):
        _archive(context, live, context.columns[live], dated.date_column, dated.relation, first, publication)


def _archive(
    context: Context,
    table: Location,
    columns: dict[str, str],
    date_column: str,
    relation: int,
    first: date,
    publication: int,
) -> None:
    """Each archived row is marked with the publication that wrote it."""
    db, condition = context.db, between(date_column, first, context.day)
    if first == date.min:  # rows from before the table was dated may have no date
        condition = f"({condition} or {ident(date_column)} is null)"
    if not scalar(db, f"select exists (select from {table.sql} where {condition})"):
        return
    # Each set of columns has its own archive, so no archived row is ever altered.
    place = Location(ARCHIVE, f"dated_{relation}_{digest(*columns.items())}")
    if not scalar(db, "select to_regclass(%s) is not null", place.sql):
        statements = [f"create table {place.sql} ({definitions({FROM: 'bigint', UNTIL: 'bigint'} | columns)})"]
        statements.append(f"alter table {place.sql} replica identity full")
        execute_all(db, [*statements, *grants_to_read(context.roles, place.sql, "build")])
    claims = owners(versions.claims_on(db, relation, first, context.day), first, context.day)
    cases = " ".join(f"when {between(date_column, each.first, each.last)} then {each.publication}" for each in claims)
    names = idents(columns)
    with references.other_tables_unchanged(db, table):
        db.execute(
            f"""with replaced as (delete from {table.sql} where {condition} returning {names})
            insert into {place.sql} ({FROM}, {UNTIL}, {names})
            select {f"case {cases} end" if cases else "null"}, {publication}, {names} from replaced"""
        )
