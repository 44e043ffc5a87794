"""Describes functions and sequences, and finds whatever else is in a schema."""

import json
from collections.abc import Collection, Iterable, Mapping

from dayclose.warehouse.database import Database, literal, qualified_scalar
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.shapes import Function, Grant, Location, Sequence

_FUNCTIONS = """
select coalesce(json_agg(json_build_array(
    p.oid::regprocedure::text, nspname, proname,
    case prokind when 'a' then 'aggregate' when 'p' then 'procedure' else 'function' end,
    case when prokind <> 'a' then pg_get_functiondef(p.oid) else (
        select format('create or replace aggregate %I.%I (%s) (%s)', nspname, proname,
            coalesce(nullif(pg_get_function_arguments(p.oid), ''), '*'),
            concat_ws(', ', 'sfunc = ' || aggtransfn::text, 'stype = ' || aggtranstype::regtype,
                'finalfunc = ' || nullif(aggfinalfn::text, '-'), case when aggfinalextra then 'finalfunc_extra' end,
                'combinefunc = ' || nullif(aggcombinefn::text, '-'), 'initcond = ' || quote_literal(agginitval),
                'serialfunc = ' || nullif(aggserialfn::text, '-'), 'deserialfunc = ' || nullif(aggdeserialfn::text, '-')
            ))
        from pg_aggregate where aggfnoid = p.oid
    ) end,
    array(
        select json_build_array(privilege_type, case grantee when 0 then 'public' else pg_get_userbyid(grantee) end,
            '', is_grantable)
        from aclexplode(coalesce(proacl, acldefault('f', proowner))) where grantee <> proowner
    )
) order by p.oid), '[]')::text
from pg_depend join pg_proc p on (p.tableoid, p.oid) = (classid, objid) join pg_namespace n on n.oid = refobjid
where refclassid = 'pg_namespace'::regclass and nspname = any({schemas}::name[])
"""

# Each object depends on its schema, and each part of a table on the table. All that is not listed here is refused.
_UNKNOWN = """
with schemas as (
    select oid from pg_namespace where nspname = any(%(schemas)s::name[])
), relations as (
    select oid, relkind from pg_class where relnamespace in (select oid from schemas)
)
select pg_describe_object(classid, objid, 0) from pg_depend
where refclassid = 'pg_namespace'::regclass and refobjid in (select oid from schemas) and not (
    classid in ('pg_default_acl'::regclass, 'pg_statistic_ext'::regclass)
    or classid = 'pg_class'::regclass
        and objid in (select oid from relations where relkind in ('r', 'p', 'v', 'm', 'S'))
    or classid = 'pg_proc'::regclass and not exists (
        select from pg_aggregate where aggfnoid = objid and (aggkind <> 'n' or aggmtransfn <> 0 or aggsortop <> 0)
    )
)
union
select pg_describe_object(classid, objid, 0) from pg_depend
where refclassid = 'pg_class'::regclass and refobjid in (select oid from relations) and deptype <> 'i' and not (
    classid in ('pg_attrdef'::regclass, 'pg_class'::regclass, 'pg_constraint'::regclass, 'pg_policy'::regclass,
        'pg_proc'::regclass, 'pg_statistic_ext'::regclass, 'pg_trigger'::regclass)
    or classid = 'pg_rewrite'::regclass and exists (select from pg_rewrite where oid = objid and rulename = '_RETURN')
)
union
select pg_describe_object(classid, objid, 0) from pg_depend
where refclassid = 'pg_proc'::regclass
    and refobjid in (select oid from pg_proc where pronamespace in (select oid from schemas)) and not (
        classid in ('pg_attrdef'::regclass, 'pg_class'::regclass, 'pg_constraint'::regclass, 'pg_policy'::regclass,
            'pg_proc'::regclass, 'pg_rewrite'::regclass, 'pg_statistic_ext'::regclass)
        or (classid, objid) in (select tableoid, oid from pg_trigger where tgrelid in (select oid from relations))
    )
union
select 'the inheritance of ' || inhrelid::regclass || ' from ' || inhparent::regclass
from pg_inherits join pg_class child on child.oid = inhrelid
where child.relkind in ('r', 'p', 'f') and case
    when relispartition then (inhrelid in (select oid from relations)) <> (inhparent in (select oid from relations))
    else inhrelid in (select oid from relations) or inhparent in (select oid from relations) end
union
select pg_describe_object(catalog, object, 0) || ', which belongs to ' || pg_get_userbyid(owner) from (
    select tableoid, oid, proowner from pg_proc where pronamespace in (select oid from schemas)
    union all select tableoid, oid, relowner from pg_class where oid in (select oid from relations where relkind = 'S')
) owned (catalog, object, owner) where pg_get_userbyid(owner) <> current_user
union
select 'the state of trigger ' || own.tgname || ' on the partition ' || own.tgrelid::regclass
from pg_trigger own join pg_trigger parent on parent.oid = own.tgparentid
where own.tgrelid in (select oid from relations) and own.tgenabled <> parent.tgenabled
union
select 'the security label on ' || objoid::regclass from pg_seclabel
where classoid = 'pg_class'::regclass and objoid in (select oid from relations)
union
select 'the foreign key ' || conname || ' of ' || conrelid::regclass || ', by which an outside table changes its rows'
from pg_constraint
where contype = 'f' and conrelid in (select oid from relations) and confrelid not in (select oid from relations)
    and not (confdeltype in ('a', 'r') and confupdtype in ('a', 'r'))
order by 1
"""


def functions_in(db: Database, schemas: Mapping[str, str], workspace: Workspace) -> dict[str, Function]:
    """By signature. `schemas` gives the official name of each schema to look in."""
    text = qualified_scalar(db, _FUNCTIONS.replace("{schemas}", literal(list(schemas))))
    return {
        signature: Function(
            Location(schemas[workspace.from_neutral(schema)], name),
            kind,
            definition,
            sorted(Grant(*each) for each in grants),
        )
        for signature, schema, name, kind, definition, grants in json.loads(workspace.to_neutral(text))
    }


def sequences_in(db: Database, schemas: Mapping[str, str]) -> dict[Location, Sequence]:
    """By official location. `schemas` gives the official name of each schema to look in."""
    rows = db.execute(
        """select nspname, s.relname, format(
                'as %%s increment %%s minvalue %%s maxvalue %%s start %%s cache %%s %%s', seqtypid::regtype,
                seqincrement, seqmin, seqmax, seqstart, seqcache, case when seqcycle then 'cycle' else 'no cycle' end
            ), owner.relname, attname, deptype is not distinct from 'i'
        from pg_sequence join pg_class s on s.oid = seqrelid join pg_namespace n on n.oid = relnamespace
        left join pg_depend on (classid, objid, refclassid) = (s.tableoid, s.oid, s.tableoid) and deptype in ('a', 'i')
        left join pg_class owner on owner.oid = refobjid
        left join pg_attribute on (attrelid, attnum) = (refobjid, refobjsubid)
        where nspname = any(%s::name[]) and has_table_privilege(s.oid, 'select') order by 1, 2""",
        [list(schemas)],
    ).fetchall()
    sequences = {}
    for schema, name, options, table, column, is_identity in rows:
        value, is_called = db.execute(f"select last_value, is_called from {Location(schema, name).sql}").fetchall()[0]
        owner = Location(schemas[schema], table) if table else None
        sequences[Location(schemas[schema], name)] = Sequence(options, value, is_called, owner, column, is_identity)
    return sequences


def unknown_objects(db: Database, schemas: Iterable[str]) -> list[str]:
    """What dayclose can neither carry nor publish, in PostgreSQL's words."""
    return [description for (description,) in db.execute(_UNKNOWN, {"schemas": list(schemas)})]


def names_in(db: Database, schemas: Iterable[str]) -> set[Location]:
    """Of the relations, functions, types and collations."""
    rows = db.execute(
        """select nspname, name from pg_namespace n join (
            select relnamespace, relname from pg_class union all select pronamespace, proname from pg_proc
            union all select typnamespace, typname from pg_type where typrelid = 0 and typcategory <> 'A'
            union all select collnamespace, collname from pg_collation
            union all select opcnamespace, opcname from pg_opclass
        ) names (schema_oid, name) on schema_oid = n.oid where nspname = any(%s::name[])""",
        [list(schemas)],
    )
    return {Location(*row) for row in rows}


def function_code(db: Database, without: Collection[Location]) -> dict[str, str]:
    """Of the functions that users have made, by name in lower case."""
    rows = db.execute(
        """select nspname, proname, case when prosqlbody is null then prosrc else pg_get_functiondef(p.oid) end
        from pg_proc p join pg_namespace n on n.oid = pronamespace
        where p.oid >= 16384 and nspname !~ '^(dayclose|pg_)' order by 1, 2, 3"""
    )
    found: dict[str, str] = {}
    for schema, name, code in rows:
        if (schema, name) not in without:
            found[name.lower()] = f"{found.get(name.lower(), '')} {code}"
    return found
