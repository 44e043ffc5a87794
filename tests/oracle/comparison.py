"""What readers have in a database, and the intended differences between plain dbt's and dayclose's.

A picture maps (object, aspect) to a value. An aspect is a property in the catalog, or the rows that one role gets.
"""

import re

from psycopg import errors

from tests.oracle.databases import DUTY_ROLES, NAME_PATTERN, READERS
from tests.oracle.project import OUTSIDE_SNAPSHOT

SCHEMAS = ["raw_shop", "shop", "shop_marts"]
DENIED = "permission denied"
# Together they stand for the owner, whose own rights are not compared.
OWNERS_STAND_INS = [role for duty, role in DUTY_ROLES.items() if duty != "reader"]

RELATIONS = """
    select nspname || '.' || relname, relkind, relrowsecurity, relforcerowsecurity, reloptions,
        (select json_object_agg(attname, format_type(atttypid, atttypmod)) from pg_attribute
            where attrelid = c.oid and attnum > 0 and not attisdropped)
    from pg_class c join pg_namespace n on n.oid = relnamespace where nspname = any(%s) and relkind <> 'i'
"""
GRANTS = """
    select object, aspect, grantee::regrole::text, privilege_type, is_grantable from (
        select nspname, nspname || '.' || relname, 'grants', relacl, relowner
        from pg_class join pg_namespace n on n.oid = relnamespace
        union all
        select nspname, nspname || '.' || relname, 'grants on ' || attname, attacl, relowner
        from pg_attribute join pg_class c on c.oid = attrelid join pg_namespace n on n.oid = relnamespace
        where not attisdropped and attacl is not null
        union all
        select nspname, p.oid::regprocedure::text, 'grants', coalesce(proacl, acldefault('f', proowner)), proowner
        from pg_proc p join pg_namespace n on n.oid = pronamespace where nspname = any(%(schemas)s)
        union all
        select nspname, nspname::text, 'grants', nspacl, nspowner from pg_namespace
        union all
        select nspname, nspname::text, 'default privileges on ' || defaclobjtype::text, defaclacl, defaclrole
        from pg_default_acl join pg_namespace n on n.oid = defaclnamespace
    ) lists (schema, object, aspect, list, owner), aclexplode(list)
    where schema = any(%(schemas)s) and grantee <> owner and grantee::regrole::text <> all(%(ignored)s)
    order by 1, 2, 3, 4
"""
POLICIES = """
    select schemaname || '.' || tablename, policyname, permissive, roles::text[], cmd, qual, with_check from pg_policies
    where schemaname = any(%s) and not roles::text[] <@ %s
"""


def actual_picture(database, features):
    with database.as_superuser() as db, db.transaction(force_rollback=True):
        return _picture(db, features)


def expected_picture(database, project, left_behind):
    """Plain dbt's picture, with each intended difference. The clock rule is in how plain dbt was run."""
    with database.as_superuser() as db, db.transaction(force_rollback=True):
        _accumulate_dated_tables(db, project)
        _keep_removed_models(db, left_behind)
        hidden = _unpublished(project, _catalog(db))
        if "duty roles" in project.features:
            _let_the_reader_role_in(db, project, hidden)
        picture = _picture(db, project.features)
    for name, node in project.nodes.items():
        if node.view_is in ("frozen", "private"):
            picture[f"shop.{name}", "kind"] = "r"
    return {key: value for key, value in picture.items() if key[0] not in hidden}


def assert_same(actual, expected, what):
    lines = [
        f"{' '.join(key)}:\n    expected {expected.get(key, 'nothing')}\n    got      {actual.get(key, 'nothing')}"
        for key in sorted(actual.keys() | expected.keys())
        if actual.get(key) != expected.get(key)
    ]
    assert not lines, "\n".join([what, *lines])


def _accumulate_dated_tables(db, project):
    """A dated table keeps every date's rows, where plain dbt keeps the last one's."""
    for name, node in project.nodes.items():
        if node.accumulates_dates:
            every_date = f"select * from every_date.{name}"
            if node.view_is:
                db.execute(f"create or replace view shop.{name} as {every_date}")
            else:
                db.execute(f"delete from shop.{name}; insert into shop.{name} {every_date}")


def _keep_removed_models(db, left_behind):
    """A removed model's table stays as it was, even when its dates are restated without it."""
    for relation in _kinds(left_behind):
        columns = left_behind[relation, "columns"]
        definitions = ", ".join(f"{name} {columns[name]}" for name in sorted(columns))
        db.execute(f"drop table if exists {relation}; create table {relation} ({definitions})")
        for row in left_behind[relation, "rows as postgres"]:
            db.execute(f"insert into {relation} select (%s::{relation}).*", [row])
        for role, privilege, _ in left_behind.get((relation, "grants"), ()):
            db.execute(f"grant {privilege} on {relation} to {role}")


def _unpublished(project, catalog):
    """Sequences, what publish.select leaves out, and staging views that nobody is granted."""
    hidden = set()
    for relation, kind in _kinds(catalog).items():
        schema, name = relation.split(".")
        is_left_out = project.selected and schema != "raw_shop" and name not in project.selected
        is_left_out = is_left_out and not name.startswith("added_")  # selected for as long as it was in the project
        is_staging = name in project.nodes and project.nodes[name].view_is == "private"
        if kind == "S" or is_left_out or (is_staging and (relation, "grants") not in catalog):
            hidden.add(relation)
    return hidden


def _let_the_reader_role_in(db, project, hidden):
    """It gets what is published, except for loaded sources and what the project restricts."""
    for relation in _kinds(_catalog(db)).keys() - hidden:
        schema, name = relation.split(".")
        if schema != "raw_shop":
            db.execute(f"grant usage on schema {schema} to {DUTY_ROLES['reader']}")
            if not (name in project.nodes and project.nodes[name].is_restricted):
                db.execute(f"grant select on {relation} to {DUTY_ROLES['reader']}")


def _kinds(catalog):
    return {relation: value for (relation, aspect), value in catalog.items() if aspect == "kind"}


def _picture(db, features):
    picture = _catalog(db)
    readers = ["postgres", *READERS, *([DUTY_ROLES["reader"]] if "duty roles" in features else [])]
    for reader in readers:
        db.execute(f"set local session authorization {reader}")
        for relation, kind in _kinds(picture).items():
            if kind != "S":
                picture[relation, f"rows as {reader}"] = _rows(db, relation, sorted(picture[relation, "columns"]))
    return picture


def _catalog(db):
    found = {}
    for relation, kind, has_row_security, is_forced, options, columns in db.execute(RELATIONS, [SCHEMAS]):
        found[relation, "kind"], found[relation, "columns"] = kind, columns
        found[relation, "row security"] = has_row_security, is_forced
        found[relation, "options"] = options if kind == "v" else None
    for name, aspect, *grant in db.execute(GRANTS, {"schemas": SCHEMAS, "ignored": OWNERS_STAND_INS}):
        found.setdefault((name, aspect), []).append(grant)
    for relation, name, *policy in db.execute(POLICIES, [SCHEMAS, OWNERS_STAND_INS]):
        found[relation, f"policy {name}"] = policy
    return found


def _rows(db, relation, columns):
    """All columns together if the role may read them, and else each by itself."""
    if (rows := _select(db, relation, columns)) != DENIED:
        return rows
    readable = {column: rows for column in columns if (rows := _select(db, relation, [column])) != DENIED}
    return readable or DENIED


def _select(db, relation, columns):
    values = ", ".join(_comparable(relation, column) for column in columns)
    try:
        with db.transaction():
            rows = db.execute(f"select row({values})::text from {relation}").fetchall()
    except errors.InsufficientPrivilege:
        return DENIED
    # `{{ this }}` names the database.
    return sorted(re.sub(NAME_PATTERN, "warehouse", row) for (row,) in rows)


def _comparable(relation, column):
    """A snapshot of an outside table keeps the real time, so only the order of its times can be the same."""
    if relation != f"shop.{OUTSIDE_SNAPSHOT}" or not column.startswith("dbt_"):
        return column
    if column == "dbt_scd_id":
        return f"{column} is not null"
    return f"case when {column} > now() - interval '1 day' then dense_rank() over (order by {column}) end"
