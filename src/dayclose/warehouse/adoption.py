"""Readies a team's existing tables to become official ones."""

from datetime import date

from dayclose.errors import ConfigError, Refused
from dayclose.warehouse.database import Database, execute_all, ident, literal, scalar
from dayclose.warehouse.official import dependent_views
from dayclose.warehouse.shapes import Location, Shape, describe, digest
from dayclose.warehouse.workspace import create_copy


def require_adoptable(db: Database, table: Location, shape: Shape, date_column: str | None, as_of: date) -> None:
    if shape.kind not in ("table", "view", "materialized view"):
        raise ConfigError(f"{table} is a {shape.kind}; dayclose adopts plain tables and views")
    if not scalar(db, "select pg_has_role(relowner, 'usage') from pg_class where oid = %s::regclass", table.sql):
        raise ConfigError(
            f"{table} belongs to another role; run: alter table {table.sql} owner to {ident(db.info.user)}"
        )
    if not date_column:
        return
    if shape.columns.get(date_column) != "date":
        raise ConfigError(f"{table} is dated by {date_column}, and has no such column of type date")
    dated = ident(date_column)
    stray = f"from {table.sql} where ({dated} <= {literal(as_of)}) is not true limit 1"
    if found := scalar(db, f"select coalesce({dated}::text, 'no date') {stray}"):
        raise Refused(f"{table} has rows of {found}, so it does not stand as of {as_of}; give its last date")


def replace_views_with_tables(db: Database, views: dict[Location, Shape]) -> None:
    """Official relations are tables. The views that read a replaced one are pointed at its table."""
    readers = {reader for view in views for reader in dependent_views(db, view)} - views.keys()
    if stuck := [str(reader) for reader, shape in describe(db, readers).items() if shape.kind != "view"]:
        raise ConfigError(
            f"the materialized view {', '.join(stuck)} reads a view that becomes a table; "
            "drop it, adopt, and create it again"
        )
    repoint = """select format('create or replace view %%s %%s as %%s', %(name)s::text,
        'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(oid))
        from pg_class where oid = %(name)s::regclass"""
    repointed = [row[0] for reader in readers for row in db.execute(repoint, {"name": reader.sql})]
    renames, drops = [], []
    for view, shape in views.items():
        copy, aside = (Location(view.schema, f"dayclose_{digest(view, role)}") for role in ("copy", "aside"))
        create_copy(db, copy, f"select * from {view.sql}", shape)
        renames += [f"alter table {view.sql} rename to {ident(aside.table)}"]
        renames += [f"alter table {copy.sql} rename to {ident(view.table)}"]
        # By now only the other views that were set aside depend on it.
        drops.append(f"drop {shape.kind} if exists {aside.sql} cascade")
    execute_all(db, [*renames, *repointed, *drops])
