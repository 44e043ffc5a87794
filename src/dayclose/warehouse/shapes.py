"""A table's shape: its columns, and the indexes, checks, grants and comments that dbt gave it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from dayclose.warehouse.database import Database, ident, literal


class Location(NamedTuple):
    schema: str
    table: str

    def __str__(self) -> str:
        return f"{self.schema}.{self.table}"

    @property
    def sql(self) -> str:
        return ident(*self)


@dataclass(frozen=True, kw_only=True)
class Shape:
    columns: dict[str, str]
    """Each column's type, in the table's order."""
    kind: str = "table"
    not_null: list[str] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    indexes: dict[str, str] = field(default_factory=dict)
    """By name: UNIQUE or not, then the definition from USING on."""
    grants: list[list[str]] = field(default_factory=list)
    """Pairs of privilege and role."""
    comments: dict[str, str] = field(default_factory=dict)
    """By column, and the table's own under the empty name."""

    def to_json(self) -> dict[str, Any]:
        # Pairs, because jsonb sorts an object's keys.
        return {key: value for key, value in vars(self).items() if value} | {"columns": list(self.columns.items())}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**{key: value for key, value in stored.items() if value} | {"columns": dict(stored["columns"])})

    def with_columns(self, columns: dict[str, str]) -> Self:
        """The same with other columns, less what may rest on a column that is gone."""
        if self.columns.keys() <= columns.keys():
            return replace(self, columns=columns)
        return type(self)(columns=columns, grants=self.grants)


_DESCRIBE = r"""
select nspname, c.relname, json_build_object(
    'kind', case relkind when 'r' then 'table' when 'v' then 'view' when 'm' then 'materialized view'
        when 'p' then 'partitioned table' else 'relation' end,
    'columns', coalesce(attributes.columns, '[]'),
    'not_null', attributes.not_null,
    'comments', (
        select json_object_agg(coalesce(attname, ''), description) from pg_description
        left join pg_attribute on (attrelid, attnum) = (objoid, objsubid)
        where objoid = c.oid and classoid = 'pg_class'::regclass
    ),
    'checks', case when relchecks > 0 then (
        select json_agg(definition) from pg_constraint, pg_get_constraintdef(oid) definition
        where conrelid = c.oid and contype = 'c' and definition !~ 'dayclose_w\d{8}'
    ) end,
    'indexes', case when relhasindex then (
        select json_object_agg(i.relname, uniqueness || definition)
        from pg_index join pg_class i on i.oid = indexrelid,
            lateral (select case when indisunique then 'UNIQUE ' else '' end) u (uniqueness),
            substr(pg_get_indexdef(indexrelid),
                length(format('CREATE %%sINDEX %%I ON %%I.%%I ', uniqueness, i.relname, nspname, c.relname)) + 1
            ) definition
        where indrelid = c.oid and definition ~ '^USING' and definition !~ 'dayclose_w\d{8}'
    ) end,
    'grants', case when relacl is not null then (
        select json_agg(distinct jsonb_build_array(privilege_type, coalesce(rolname, 'public')))
        from aclexplode(relacl) left join pg_roles on pg_roles.oid = grantee
        where grantee <> relowner and not exists (select from dayclose.roles where name = rolname)
    ) end
)
from unnest(%s::name[], %s::name[]) wanted (schema_name, table_name)
join pg_namespace n on nspname = schema_name
join pg_class c on (c.relname, relnamespace) = (table_name, n.oid)
cross join lateral (
    select
        json_agg(json_build_array(attname, format_type(atttypid, atttypmod) || case
            when attcollation <> (select typcollation from pg_type where oid = atttypid)
            then ' collate ' || attcollation::regcollation else '' end) order by attnum) as columns,
        json_agg(attname) filter (where attnotnull) as not_null
    from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped
) attributes
"""


def describe(db: Database, locations: Iterable[Location]) -> dict[Location, Shape]:
    """The shapes of those that exist."""
    wanted = list(set(locations))
    rows = db.execute(_DESCRIBE, [[each.schema for each in wanted], [each.table for each in wanted]])
    return {Location(schema, table): Shape.from_json(shape) for schema, table, shape in rows}


def digest(*parts: object, length: int = 10) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:length]


def definitions(columns: Mapping[str, str]) -> str:
    return ", ".join(f"{ident(name)} {kind}" for name, kind in columns.items())


def projection(have: Mapping[str, str], want: Mapping[str, str]) -> str:
    """A select list that gives rows with the columns `have` the columns `want`."""
    return ", ".join(
        ident(name) if have.get(name) == kind else f"{ident(name) if name in have else 'null'}::{kind} as {ident(name)}"
        for name, kind in want.items()
    )


def create_index(name: str, table: Location, definition: str) -> str:
    unique, _, rest = definition.partition("USING")
    return f"create {unique}index {ident(name)} on {table.sql} using{rest}"


def set_comment(table: Location, column: str, comment: str | None) -> str:
    subject = f"column {ident(*table, column)}" if column else f"table {table.sql}"
    return f"comment on {subject} is {literal(comment)}"


def grant(table: Location, privilege: str, role: str) -> str:
    return f"grant {privilege} on {table.sql} to {ident(role)}"


def dress(table: Location, shape: Shape) -> list[str]:
    """The statements that give a bare copy of a table the rest of its shape."""
    return [
        *(f"alter table {table.sql} alter {ident(name)} set not null" for name in shape.not_null),
        *(f"alter table {table.sql} add {check}" for check in shape.checks),
        *(create_index(f"dayclose_{digest(table.table, each)}", table, each) for each in set(shape.indexes.values())),
        *(grant(table, privilege, role) for privilege, role in shape.grants),
        *(set_comment(table, name, comment) for name, comment in shape.comments.items()),
    ]


def with_existing_roles(db: Database, shape: Shape) -> Shape:
    """An archived shape may name a role that was dropped since."""
    if not shape.grants:
        return shape
    roles = {"public", *(name for (name,) in db.execute("select rolname from pg_roles"))}
    return replace(shape, grants=[pair for pair in shape.grants if pair[1] in roles])
