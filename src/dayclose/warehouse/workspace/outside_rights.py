"""Finds the rights that an open transaction has changed on what readers can reach. A grant takes no lock."""

from collections.abc import Iterable
from typing import Any

from dayclose.warehouse.database import Database

# What is inside a workspace is out of reach as long as its schemas are.
_RIGHTS = r"""
select kind, object, part, name, array(select unnest(acl)::text order by 1)::text from (
    select 'the relation', oid, 0, xmin, relnamespace, quote_ident(relname),
        coalesce(relacl, acldefault(case relkind when 'S' then 's' else 'r' end::"char", relowner))
    from pg_catalog.pg_class
    union all select 'the column', c.oid, attnum, a.xmin, relnamespace, format('%I.%I', relname, attname), attacl
    from pg_catalog.pg_attribute a join pg_catalog.pg_class c on c.oid = attrelid where attnum > 0
    union all select 'the function', oid, 0, xmin, pronamespace, quote_ident(proname),
        coalesce(proacl, acldefault('f', proowner))
    from pg_catalog.pg_proc
    union all select 'the schema', oid, 0, xmin, oid, null, coalesce(nspacl, acldefault('n', nspowner))
    from pg_catalog.pg_namespace
    union all select 'future objects in', oid, 0, xmin, defaclnamespace, null, defaclacl from pg_catalog.pg_default_acl
    union all select 'the database', oid, 0, xmin, null, quote_ident(datname),
        coalesce(datacl, acldefault('d', datdba))
    from pg_catalog.pg_database
) objects (kind, object, part, written_by, namespace, own_name, acl)
left join pg_catalog.pg_namespace n on n.oid = namespace, concat_ws('.', quote_ident(nspname), own_name) name
where (coalesce(nspname, '') !~ '^(dayclose_[fgwx]\d{8}|pg_)' or kind = 'the schema' and nspname ~ '^dayclose_[fwx]')
"""
WRITTEN_QUERY = f"{_RIGHTS} and txid_current_if_assigned() is not null and age(written_by) <= 0"


def changed(db: Database, written: Iterable[tuple[Any, ...]]) -> list[str]:
    """Takes the rows of `WRITTEN_QUERY`. `db` is another connection, which still sees the rights as they were."""
    rows = list(written)
    if not rows:
        return []
    objects = ", ".join({str(int(row[1])) for row in rows})
    before = {tuple(row[:3]): row[4] for row in db.execute(f"{_RIGHTS} and object = any('{{{objects}}}')")}
    found = []
    for kind, oid, part, name, rights in rows:
        # A new object, such as an extension's, had no readers before.
        if before.get((kind, oid, part), "{}" if kind == "future objects in" else rights) != rights:
            found.append(f"{kind} {name}")
    return sorted(found)
