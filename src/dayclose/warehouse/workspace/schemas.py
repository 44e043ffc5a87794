"""Creates and drops a workspace's schemas, and dayclose's own tables in it."""

from dayclose.warehouse.database import Database, column, scalar
from dayclose.warehouse.names import Workspace

_HELPERS = """
-- Which version each table held when it was stamped. `watched` says that its changes since then are in `changes`.
create table {helper}.stamps (
    relation oid primary key, signature text not null, rows_token text not null, watched bool not null
);
create table {helper}.changes (relation oid not null, count int not null, line text);
alter table {helper}.changes replica identity full;

-- The grants that a relation or a schema was given before the build, to tell them from the project's.
create table {helper}.seeded_grants (subject text primary key, grants json not null);
create table {helper}.revokes (statement text not null);
alter table {helper}.revokes replica identity full;

-- What the redirection of names needs while a statement runs.
create table {helper}.schemas (official name primary key, workspace name, official_oid oid, workspace_oid oid);
create table {helper}.replaced (schema_name name, name name, schema_oid oid, primary key (schema_name, name));
create table {helper}.patterns (position int primary key, pattern text, replacement text);

create function {helper}.redirect(statement text) returns text language plpgsql as $$
declare
    rule record;
begin
    for rule in select * from {helper}.patterns order by position loop
        statement := regexp_replace(statement, rule.pattern, rule.replacement, 'gi');
    end loop;
    if statement ~* '\\mrevoke\\M' then
        insert into {helper}.revokes values (statement);
    end if;
    return statement;
end $$;
create function {helper}.redirect(object oid) returns oid language sql as 'select object';

-- Rows are kept as text, so that the log is in the way of no ALTER TABLE. The settings make that text exact.
create function {helper}.capture() returns trigger language plpgsql
set datestyle = 'ISO, YMD' set intervalstyle = postgres set extra_float_digits = 1 set search_path = pg_catalog as $$
begin
    if tg_nargs > 0 then
        insert into {helper}.changes values (tg_argv[0]::oid, 0, null);  -- a write straight to a partition
        return null;
    end if;
    if tg_op <> 'INSERT' then
        insert into {helper}.changes select tg_relid, -1, row(dayclose_row.*)::text from old_rows dayclose_row;
    end if;
    if tg_op <> 'DELETE' then
        insert into {helper}.changes select tg_relid, 1, row(dayclose_row.*)::text from new_rows dayclose_row;
    end if;
    return null;
end $$;
"""


def create_private_schema(db: Database, name: str, official: str | None = None) -> None:
    """Also shuts out whoever was let into it."""
    db.execute("select dayclose.create_private_schema(%s, %s)", [name, official])


def drop_private_schema(db: Database, name: str) -> None:
    db.execute("select dayclose.drop_private_schema(%s)", [name])


def exists(db: Database, workspace: Workspace) -> bool:
    return scalar(db, "select to_regnamespace(%s) is not null", workspace.helper_schema)


def create(db: Database, workspace: Workspace) -> None:
    create_private_schema(db, workspace.helper_schema)
    db.execute(_HELPERS.replace("{helper}", workspace.helper_schema))


def drop(db: Database, workspace: Workspace) -> int:
    """Returns the number of schemas that it had."""
    names = column(db, "select nspname from pg_namespace where nspname ~ %s", workspace.schema_pattern)
    for name in names:
        drop_private_schema(db, name)
    return len(names)


def schemas_of(db: Database, workspace: Workspace) -> dict[str, str]:
    """The official name of each schema in which dbt builds."""
    query = """select nspname, obj_description(oid, 'pg_namespace') from pg_namespace
        where starts_with(nspname, %s) order by 1"""
    return dict(db.execute(query, [f"dayclose_w{workspace.id:08d}_"]).fetchall())
