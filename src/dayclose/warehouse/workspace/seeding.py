"""Starts a build from today's rights, and tells afterwards what the project changed of them."""

import json
import re
from collections.abc import Collection, Iterable, Mapping

from dayclose.warehouse import ddl
from dayclose.warehouse.database import Database, column, execute_all, ident
from dayclose.warehouse.names import NEUTRAL, Workspace, workspace_objects_in
from dayclose.warehouse.privileges import duty_roles
from dayclose.warehouse.shapes import Grant, Location
from dayclose.warehouse.workspace.schemas import create_private_schema

_DEFAULTS = {"r": "tables", "S": "sequences", "f": "functions"}
SCHEMA = "schema"


def schema_rights(db: Database, schema: str, roles: Collection[str], global_roles: Collection[str] = ()) -> set[Grant]:
    """The grants on a schema, and the default privileges of some roles in it.

    In each, `column` says what it is on: the schema, or its tables, sequences or functions.
    """
    rows = db.execute(
        """select privilege_type, case grantee when 0 then 'public' else pg_get_userbyid(grantee) end, kind,
            is_grantable
        from (
            select 'n', nspacl, nspowner from pg_namespace where nspname = %(schema)s
            union all
            select defaclobjtype, defaclacl, defaclrole from pg_default_acl
            where defaclobjtype in ('r', 'S', 'f') and case defaclnamespace
                when 0 then pg_get_userbyid(defaclrole) = any(%(global_roles)s::name[])
                else defaclnamespace = (select oid from pg_namespace where nspname = %(schema)s)
                    and pg_get_userbyid(defaclrole) = any(%(roles)s::name[]) end
        ) lists (kind, list, owner), aclexplode(list) where grantee <> owner""",
        {"schema": schema, "roles": list(roles), "global_roles": list(global_roles)},
    )
    return {Grant(privilege, role, _DEFAULTS.get(kind, SCHEMA), grantable) for privilege, role, kind, grantable in rows}


def workspace_schema_rights(db: Database, workspace: Workspace, official: str) -> set[Grant]:
    builder = duty_roles(db).get("build", db.info.user)
    defaults = schema_rights(db, workspace.schema_for(official), [builder])
    return schema_rights(db, workspace.grants_schema(official), []) | {
        each for each in defaults if each.column != SCHEMA
    }


def set_schema_rights(have: set[Grant], want: set[Grant], *, grants_on: str, defaults_in: str) -> list[str]:
    statements = []
    for kind in (SCHEMA, *_DEFAULTS.values()):
        old, new = ([each._replace(column="") for each in rights if each.column == kind] for rights in (have, want))
        if kind == SCHEMA:
            statements += ddl.set_grants(f"schema {ident(grants_on)}", old, new)
        else:
            altered = f"alter default privileges in schema {ident(defaults_in)}"
            statements += [f"{altered} {each}" for each in ddl.set_grants(kind, old, new)]
    return statements


def open_schema(db: Database, workspace: Workspace, official: str) -> None:
    """Gives an official schema its counterparts, with the rights that new objects would get in it."""
    create_private_schema(db, workspace.schema_for(official), official)
    create_private_schema(db, workspace.grants_schema(official))
    roles = duty_roles(db)
    # Under plain dbt one role both builds and owns. Here either of the two may have been given the defaults.
    publisher = [roles["publish"]] if "publish" in roles else []
    rights = schema_rights(db, official, [db.info.user, *publisher], publisher)
    rights = {
        each
        for each in rights
        if each.role != db.info.user and (each.column != SCHEMA or each.privilege == "USAGE")
        if not (each.column == SCHEMA and each.role in roles.values())
    }
    places = {"grants_on": workspace.grants_schema(official), "defaults_in": workspace.schema_for(official)}
    execute_all(db, set_schema_rights(workspace_schema_rights(db, workspace, official), rights, **places))
    record_seeds(db, workspace, {f"{SCHEMA} {official}": rights})


def record_seeds(db: Database, workspace: Workspace, seeds: Mapping[str, Iterable[Grant]]) -> None:
    """A subject is `schema NAME`, or a relation's oid, so that a relation that is made anew has no seed."""
    db.execute(
        f"""insert into {workspace.helper("seeded_grants").sql} select * from unnest(%s::text[], %s::text[]::json[])
        on conflict (subject) do update set grants = excluded.grants""",
        [list(seeds), [json.dumps(sorted(grants)) for grants in seeds.values()]],
    )


def seeds_of(db: Database, workspace: Workspace) -> dict[str, set[Grant]]:
    rows = db.execute(f"select subject, grants from {workspace.helper('seeded_grants').sql}")
    return {subject: {Grant(*each) for each in grants} for subject, grants in rows}


def forget(db: Database, workspace: Workspace) -> None:
    db.execute(f"truncate {workspace.helper('seeded_grants').sql}, {workspace.helper('revokes').sql}")


def record_revokes(db: Database, workspace: Workspace, statements: list[str]) -> None:
    db.execute(f"insert into {workspace.helper('revokes').sql} select unnest(%s::text[])", [statements])


def revoked_relations(db: Database, workspace: Workspace, locations: Iterable[Location]) -> set[Location]:
    """Those on which the build has revoked anything, even from a role that had nothing."""
    statements = column(db, f"select distinct statement from {workspace.helper('revokes').sql}")
    text = workspace.to_neutral("\n".join(statements))
    named = workspace_objects_in(text)
    whole_schemas = " ".join(re.findall(r"(?is)all\s+tables\s+in\s+schema\s(.*?)\bfrom\b", text))
    schemas = set(re.findall(r"\w+", whole_schemas))
    # With a search path, a relation needs no schema.
    bare = set(re.findall(r"(?i)\bon\s+(?:table\s+)?(\w+)\s+from\b", text.lower()))
    return {
        location
        for location in locations
        if NEUTRAL.place(location) in named or NEUTRAL.schema_for(location.schema) in schemas or location.table in bare
    }
