"""Describes tables and views."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from dayclose.warehouse.database import Database, literal, qualified_scalar
from dayclose.warehouse.names import NEUTRAL, PRIVATE_SCHEMA, Workspace
from dayclose.warehouse.shapes import Location, Shape

_DESCRIBE = files(__package__).joinpath("relations.sql").read_text()


@dataclass(frozen=True, kw_only=True)
class Relation:
    """A relation as it is now. Only its shape is ever recorded."""

    shape: Shape
    oid: int
    signature: str
    owner: str
    is_ours: bool
    is_unlogged: bool
    is_populated: bool
    replica_identity: str
    forces_row_security: bool
    own_triggers: list[str] | None
    """Those that dayclose put on it."""
    partition: dict[str, Any] | None


def describe(db: Database, locations: Iterable[Location], workspace: Workspace = NEUTRAL) -> dict[Location, Relation]:
    """Those that exist. In their SQL, the workspace's names are made neutral."""
    wanted = list(set(locations))
    if not wanted:
        return {}
    schemas, tables = (literal(list(names)) for names in zip(*wanted, strict=True))
    oids = f"""select c.oid from unnest({schemas}::name[], {tables}::name[]) wanted (schema_name, table_name)
        join pg_namespace n on nspname = schema_name join pg_class c on (relname, relnamespace) = (table_name, n.oid)"""
    return _describe(db, oids, workspace)


def describe_schemas(db: Database, schemas: Iterable[str], workspace: Workspace) -> dict[Location, Relation]:
    oids = f"""select c.oid from pg_class c join pg_namespace n on n.oid = relnamespace
        where nspname = any({literal(list(schemas))}::name[]) and relkind in ('r', 'p', 'v', 'm')"""
    return _describe(db, oids, workspace)


def _describe(db: Database, oids: str, workspace: Workspace) -> dict[Location, Relation]:
    text = qualified_scalar(db, _DESCRIBE.replace("{wanted}", oids))
    facts = [name for name in Relation.__dataclass_fields__ if name != "shape"]
    return {
        Location(workspace.from_neutral(found["schema"]), found["table"]): Relation(
            shape=Shape.from_json(found), **{name: found[name] for name in facts}
        )
        for found in json.loads(workspace.to_neutral(text))
    }


def columns_of(db: Database, locations: Iterable[Location]) -> dict[Location, dict[str, str]]:
    return {location: relation.shape.columns for location, relation in describe(db, locations).items()}


def dependent_views(db: Database, table: Location, column_name: str | None = None) -> list[Location]:
    """The views that read a relation, besides those of workspaces and archives."""
    rows = db.execute(
        """select distinct nspname, relname from pg_depend
        join pg_rewrite on pg_rewrite.oid = objid and classid = 'pg_rewrite'::regclass
        join pg_class on pg_class.oid = ev_class join pg_namespace on pg_namespace.oid = relnamespace
        left join pg_attribute on (attrelid, attnum) = (refobjid, refobjsubid)
        where refobjid = %(table)s::regclass and refclassid = 'pg_class'::regclass and ev_class <> refobjid
            and nspname !~ %(private)s and nspname <> 'dayclose_archive'
            and (attname = %(column)s or %(column)s is null)
        order by 1, 2""",
        {"table": table.sql, "column": column_name, "private": PRIVATE_SCHEMA},
    )
    return [Location(*row) for row in rows]


def dependents(db: Database, table: Location) -> dict[Location | str, str]:
    """What would go with a relation that is dropped: the kind of each view by its location, and others by name."""
    rows = db.execute(
        """select distinct nspname, relname, relkind, classid = 'pg_rewrite'::regclass,
            pg_describe_object(classid, objid, 0)
        from pg_depend
        left join pg_rewrite on (pg_rewrite.tableoid, pg_rewrite.oid) = (classid, objid)
        left join pg_policy on (pg_policy.tableoid, pg_policy.oid) = (classid, objid)
        left join pg_constraint on (pg_constraint.tableoid, pg_constraint.oid) = (classid, objid)
        left join pg_proc on (pg_proc.tableoid, pg_proc.oid) = (classid, objid)
        left join pg_class on pg_class.oid = coalesce(ev_class, polrelid, conrelid)
        join pg_namespace on pg_namespace.oid = coalesce(relnamespace, pronamespace)
        where (refclassid, refobjid) in (
                ('pg_class'::regclass, %(table)s::regclass),
                ('pg_type'::regclass, (select reltype from pg_class where oid = %(table)s::regclass))
            )
            and deptype = 'n' and pg_class.oid is distinct from %(table)s::regclass
            and nspname !~ %(private)s and nspname <> 'dayclose_archive'""",
        {"table": table.sql, "private": PRIVATE_SCHEMA},
    )
    found: dict[Location | str, str] = {}
    for schema, name, kind, is_view, description in rows:
        if is_view:
            found[Location(schema, name)] = "view" if kind == "v" else "materialized view"
        else:
            found[description] = "other"
    return found


def existing_roles(db: Database) -> set[str]:
    return {"public", *(name for (name,) in db.execute("select rolname from pg_roles"))}
