"""The structure of official tables: whose they are, their columns, and what dbt hangs on them."""

import logging
import time
from collections.abc import Iterable, Mapping

from psycopg import errors

from dayclose.errors import PassingFault
from dayclose.warehouse.database import Database, column, ident, idents
from dayclose.warehouse.shapes import Location, Shape, create_index, digest, grant, set_comment

log = logging.getLogger(__name__)

_LOCK_PATIENCE = 600


def dependent_views(db: Database, table: Location, column_name: str | None = None) -> list[Location]:
    rows = db.execute(
        """select distinct nspname, relname from pg_depend
        join pg_rewrite on pg_rewrite.oid = objid and classid = 'pg_rewrite'::regclass
        join pg_class on pg_class.oid = ev_class join pg_namespace on pg_namespace.oid = relnamespace
        left join pg_attribute on (attrelid, attnum) = (refobjid, refobjsubid)
        where refobjid = %(table)s::regclass and ev_class <> refobjid and nspname !~ '^dayclose_w\\d{8}'
            and (attname = %(column)s or %(column)s is null)
        order by 1, 2""",
        {"table": table.sql, "column": column_name},
    )
    return [Location(*row) for row in rows]


def breaking_changes(db: Database, table: Location, existing: Shape, offered: Shape) -> list[str]:
    """A sentence on each column that the build drops or retypes, with the way forward."""
    changes = []
    for name, kind in existing.columns.items():
        new_kind = offered.columns.get(name)
        if new_kind == kind:
            continue
        if new_kind is None:
            change, undo, accept = "was dropped", "select it again", f"drop column {ident(name)}"
        else:
            change, undo = f"changed from {kind} to {new_kind}", f"cast it to {kind}"
            accept = f"alter column {ident(name)} type {new_kind} using {ident(name)}::{new_kind}"
        views = ", ".join(map(str, dependent_views(db, table, name)))
        changes.append(
            f"the column {name} of {table} {change}. "
            + (f"These views depend on it, and must be changed first: {views}. " if views else "")
            + f"Either {undo}, or accept the change with: alter table {table.sql} {accept}; then run the date again"
        )
    return changes


def workspace_types(shape: Shape) -> list[str]:
    """Columns whose type would go, and take them along, when the workspace is dropped."""
    return [name for name, kind in shape.columns.items() if "dayclose_w" in kind]


def add_columns(db: Database, table: Location, existing: Shape, offered: Shape) -> None:
    """Readers queue behind a waiting ALTER, so it waits only briefly, and tries again."""
    new = {name: kind for name, kind in offered.columns.items() if name not in existing.columns}
    if not new:
        return
    log.info("adding %s to %s", ", ".join(new), table)
    clauses = ", ".join(f"add column if not exists {ident(name)} {kind}" for name, kind in new.items())
    deadline = time.monotonic() + _LOCK_PATIENCE
    while time.monotonic() < deadline:
        try:
            db.execute(f"set local lock_timeout = '100ms'; alter table {table.sql} {clauses}")
            return
        except errors.LockNotAvailable:
            time.sleep(0.5)
    raise PassingFault(f"long queries on {table} left no moment to add {', '.join(new)}; end them, and try again")


def drop_outdated_indexes(db: Database, table: Location, existing: Shape, wanted: Iterable[str]) -> None:
    for name, definition in existing.indexes.items():
        if name == _index_name(table, definition) and definition not in wanted:
            db.execute(f"drop index concurrently if exists {ident(table.schema, name)}")


def wanted_indexes(db: Database, shape: Shape, date_column: str | None) -> set[str]:
    wanted = set(shape.indexes.values())
    if date_column:
        # Spelled as PostgreSQL spells it, so that an index of the project's own is recognised.
        (quoted,) = column(db, "select quote_ident(%s)", date_column)
        leading = (f"USING btree ({quoted})", f"USING btree ({quoted},")
        if not any(each.removeprefix("UNIQUE ").startswith(leading) and " WHERE " not in each for each in wanted):
            wanted.add(leading[0])
    return wanted


def redress(table: Location, existing: Shape, offered: Shape, indexes: set[str], previous: Shape | None) -> list[str]:
    """Statements for what is new of dbt's indexes, grants and comments. What users added themselves stays."""
    withdrawn = [pair for pair in previous.grants if pair not in offered.grants] if previous else []
    return [
        *(create_index(_index_name(table, each), table, each) for each in indexes - {*existing.indexes.values()}),
        *(grant(table, *pair) for pair in offered.grants if pair not in existing.grants),
        *(f"revoke {pair[0]} on {table.sql} from {ident(pair[1])}" for pair in withdrawn if pair in existing.grants),
        *(set_comment(table, *each) for each in offered.comments.items() if each not in existing.comments.items()),
    ]


def let_into_schemas(db: Database, readers: Mapping[str, list[str]]) -> None:
    """Repeats on the official schemas the grants that the project's hooks made on the workspace."""
    for schema in column(db, "select nspname from pg_namespace where nspname = any(%s)", list(readers)):
        db.execute(f"grant usage on schema {ident(schema)} to {idents(readers[schema])}")


def _index_name(table: Location, definition: str) -> str:
    return f"dayclose_{digest(table, definition, length=16)}"
