"""The structure of live tables: their columns, their indexes, and the trigger that refuses edits by hand."""

import logging
import re
from functools import partial

from psycopg import errors

from dayclose.warehouse import ddl
from dayclose.warehouse.catalog.relations import Relation, dependent_views
from dayclose.warehouse.database import Database, column, execute_all, ident, literal, scalar
from dayclose.warehouse.names import PRIVATE_SCHEMA, workspace_objects_in
from dayclose.warehouse.publishing.context import Context, RelationToPublish
from dayclose.warehouse.publishing.locks import between_queries, try_briefly
from dayclose.warehouse.shapes import Location, digest

log = logging.getLogger(__name__)

GUARD = "dayclose_refuses_edits"


def breaking_changes(context: Context, item: RelationToPublish, table: Location) -> list[str]:
    """A sentence on each column that the build drops or retypes, with the way forward."""
    sentences = []
    for name, kind in context.columns[table].items():
        new_kind = item.shape.columns.get(name)
        if new_kind == kind:
            continue
        if new_kind is None:
            change, undo, accept = "was dropped", "select it again", f"drop column {ident(name)}"
        else:
            change, undo = f"changed from {kind} to {new_kind}", f"cast it to {kind}"
            accept = f"alter column {ident(name)} type {new_kind} using {ident(name)}::{new_kind}"
        views = _views_over(context.db, dependent_views(context.db, table, name))
        own, others = [view for view in views if view in context.latest], [v for v in views if v not in context.latest]
        steps = [f"drop view if exists {', '.join(view.sql for view in own)}"] if own else []
        steps.append(f"alter table {table.sql} {accept}")
        sentences.append(
            f"the column {name} of {table} {change}. "
            + (
                f"These views depend on it, and must be changed first: {', '.join(map(str, others))}. "
                if others
                else ""
            )
            + f"Either {undo}, or accept the change with: {'; '.join(steps)}; then run the date again"
        )
    return sentences


def _views_over(db: Database, views: list[Location]) -> list[Location]:
    found = list(views)
    for view in found:
        found += [each for each in dependent_views(db, view) if each not in found]
    return found


def drop_workspace_views_over(db: Database, table: Location) -> None:
    """They would be in the way of a user's ALTER TABLE, and the next build makes them again."""
    views = column(
        db,
        """select distinct ev_class::regclass::text from pg_depend
        join pg_rewrite on (pg_rewrite.tableoid, pg_rewrite.oid) = (classid, objid)
        join pg_class c on c.oid = ev_class join pg_namespace n on n.oid = relnamespace
        where refobjid = %s::regclass and relkind = 'v' and nspname ~ %s""",
        *(table.sql, PRIVATE_SCHEMA),
    )
    execute_all(db, (f"drop view if exists {view} cascade" for view in views))


def make_ready(context: Context, item: RelationToPublish, table: Location) -> None:
    """Makes the changes that the new rows need. Each is over in a moment, and takes nothing from readers."""
    db, found = context.db, context.existing[table]
    new = {name: kind for name, kind in item.shape.columns.items() if name not in found.shape.columns}
    actions = [f"add column if not exists {ident(name)} {kind}" for name, kind in new.items()]
    if new:
        log.info("adding %s to %s", ", ".join(new), table)
    if _cannot_name_its_rows(db, table, found):
        actions.append("replica identity full")
    # Those of an adopted contract. The workspace enforces them, and here they would dictate an order of writing.
    actions += [
        f"drop constraint {ident(key.removeprefix('foreign key '))}"
        for key, statement in found.shape.attached.items()
        if key.startswith("foreign key ") and any(_refers_to(statement, other) for other in context.latest)
    ]
    if actions:
        between_queries(db, f"alter {table}", partial(db.execute, f"alter table {table.sql} {', '.join(actions)}"))


def _refers_to(foreign_key: str, table: Location) -> bool:
    return f"REFERENCES {table}(" in foreign_key.replace('"', "")


def _cannot_name_its_rows(db: Database, table: Location, found: Relation) -> bool:
    if found.replica_identity in ("f", "i"):
        return False
    has_a_key = found.replica_identity == "d" and any(" PRIMARY KEY " in each for each in found.shape.attached.values())
    query = "select exists (select from pg_publication_tables where (schemaname, tablename) = (%s, %s))"
    return not has_a_key and scalar(db, query, *table)


def wanted_indexes(item: RelationToPublish) -> set[str]:
    # One on a function of the project stays in the workspace, since writing to it would run that function.
    wanted = {each for each in item.shape.indexes.values() if not workspace_objects_in(each)}
    if item.date_column:
        leading = re.compile(rf'(UNIQUE )?USING btree \("?{re.escape(item.date_column)}"?[,)](?!.* WHERE )')
        if not any(map(leading.match, wanted)):
            wanted.add(f"USING btree ({ident(item.date_column)})")
    return wanted


def _unquoted(definition: str) -> str:
    return definition.replace('"', "")


def missing_parts(context: Context, item: RelationToPublish, live: Location) -> list[str]:
    """The statements for what a live table lacks. None of them holds readers up."""
    table, is_new = context.stand_ins.get(live, live), live in context.created
    found = None if is_new else context.existing[live]
    statements = []
    if item.official and not (found and GUARD in (found.own_triggers or ())):
        statements.append(
            f"""create trigger {GUARD} before insert or update or delete or truncate on {table.sql}
            execute function dayclose.refuse_edit_by_hand({literal(context.run.pipeline)})"""
        )
    if is_new or context.is_latest(item):
        have = set(map(_unquoted, found.shape.indexes.values())) if found else set()
        wanted = wanted_indexes(item) if item.official or item.date_column or item.stamp else set()
        statements += [
            ddl.create_index(f"dayclose_{digest(live, each, length=16)}", table, each)
            for each in sorted(wanted)
            if _unquoted(each) not in have
        ]
        if item.official:
            statements += ddl.set_comments(table, "table", found.shape.comments if found else {}, item.shape.comments)
    return statements


def outdated_indexes(context: Context, item: RelationToPublish, table: Location) -> dict[str, bool]:
    """The statement that drops each of the project's indexes that it no longer has, and whether that one is unique."""
    found, previous = context.existing[table].shape, context.latest.get(item.location)
    wanted = set(map(_unquoted, wanted_indexes(item)))
    adopted = previous.shape.indexes if previous and previous.shape else {}
    statements = {}
    for name, definition in found.indexes.items():
        is_the_projects = re.fullmatch("dayclose_[0-9a-f]{16}", name) or name in adopted
        if is_the_projects and _unquoted(definition) not in wanted:
            statement = f"drop index if exists {ident(table.schema, name)}"
            if f"constraint {name}" in found.attached:
                statement = f"alter table {table.sql} drop constraint if exists {ident(name)}"
            statements[statement] = definition.startswith("UNIQUE")
    return statements


def drop_if_no_reader_minds(db: Database, statement: str) -> bool:
    """An index that is left costs little, so the next close tries again."""
    try:
        return try_briefly(db, partial(db.execute, statement))
    except errors.DependentObjectsStillExist:
        return True  # a user's foreign key rests on it
