"""Keeps a publication from changing a user's own table through its foreign key to an official one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dayclose.errors import Refused
from dayclose.warehouse.changes import COUNT, Changes
from dayclose.warehouse.database import Database, ident
from dayclose.warehouse.shapes import Location


def referenced_key(db: Database, table: Location) -> list[str]:
    """The columns that a foreign key refers to, if one does."""
    row = db.execute(
        """select array(select attname::text from pg_attribute where attrelid = confrelid and attnum = any(confkey))
        from pg_constraint where confrelid = %s::regclass order by oid limit 1""",
        [table.sql],
    ).fetchone()
    return row[0] if row else []


def update_in_place(db: Database, table: Location, changes: Changes, key: list[str]) -> Changes:
    """Updates the rows whose key stays, which a delete would take references along with. Returns the other changes."""
    if not key or not changes.removed or not set(key) <= changes.columns.keys():
        return changes

    def same_key(left: str, right: str) -> str:
        return " and ".join(f"{left}.{name} = {right}.{name}" for name in map(ident, key))

    values = ", ".join(f"{name} = new.{name}" for name in map(ident, changes.columns))
    updated = db.execute(
        f"""with paired as (
            delete from {changes.table.sql} own where exists (
                select from {changes.table.sql} other
                where {same_key("own", "other")} and own.{COUNT} * other.{COUNT} < 0
            ) returning *
        )
        update {table.sql} stored set {values} from paired new where new.{COUNT} > 0 and {same_key("stored", "new")}"""
    ).rowcount
    return replace(changes, removed=changes.removed - updated, added=changes.added - updated)


@contextmanager
def other_tables_unchanged(db: Database, table: Location) -> Iterator[None]:
    def writes() -> dict[str, int]:
        query = """select conrelid::regclass::text, max(pg_stat_get_xact_tuples_deleted(conrelid)
            + pg_stat_get_xact_tuples_updated(conrelid))
            from pg_constraint where confrelid = %s::regclass and conrelid <> confrelid group by 1"""
        return dict(db.execute(query, [table.sql]).fetchall())

    before = writes()
    yield
    if before and (changed := [name for name, count in writes().items() if count != before[name]]):
        raise Refused(
            f"publishing would remove rows of {table} that {changed[0]} refers to, and its foreign key would then "
            f"change {changed[0]}; mend or remove the rows that refer to them, or drop that foreign key"
        )
