"""What each official name means in a workspace."""

import re
from dataclasses import dataclass, field
from typing import Self

from dayclose.warehouse.database import Database, column, ident, literal
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.shapes import Location

_TAKES_A_NAME = (
    "^(to_reg.*|has_.*_privilege|pg_get_serial_sequence|pg_get_viewdef|row_security_active|ts_stat|.*_to_xml.*)$"
)
_LISTED_BEFORE = r'(?:(?:\w+|"[^"]+")\s*,\s*)*'
_SCHEMA_COLUMN = re.compile(r"nspname|schemaname|schema_name|.*_schema")
_OBJECT_COLUMNS = (
    *("relname", "proname", "tablename", "viewname", "matviewname", "sequencename"),
    *("table_name", "routine_name", "sequence_name", "event_object_table"),
)


@dataclass(kw_only=True)
class Names:
    """A name in one of `schemas` leads into the workspace, unless it is `foreign` or `followed`."""

    workspace: Workspace
    database: str
    schemas: set[str] = field(default_factory=set)
    foreign: set[Location] = field(default_factory=set)
    """What is in those schemas, and is not the pipeline's."""
    grantable: set[Location] = field(default_factory=set)
    """The foreign tables and views that the project's role owns."""
    followed: set[Location] = field(default_factory=set)
    """Other pipelines' relations."""
    name_takers: set[str] = field(default_factory=set)
    """The functions that look up a name, or run SQL, which they are given as text."""
    catalogs: dict[Location, list[str]] = field(default_factory=dict)
    """The columns of the system relations that tell of schemas."""

    def with_system_names(self, db: Database) -> Self:
        self.name_takers = set(
            column(
                db,
                r"""select proname from pg_proc p join pg_namespace n on n.oid = pronamespace
                where proargtypes::oid[] && array['regclass', 'regproc', 'regprocedure', 'regtype']::regtype[]::oid[]
                    or nspname = 'pg_catalog' and proname ~ %s
                    or nspname !~ '^(pg_catalog|information_schema|dayclose.*)$'
                        and (prosrc ~* '\mexecute\M' or proname ~ '^(crosstab.*|connectby)$')""",
                _TAKES_A_NAME,
            )
        )
        rows = db.execute(
            """select nspname, relname, array_agg(attname::text order by attnum)
            from pg_class c join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = c.oid
            where nspname in ('pg_catalog', 'information_schema') and relkind in ('r', 'v') and attnum > 0
            group by 1, 2 having bool_or(attname ~ '(nspname|schemaname|schema_name|_schema|namespace)$')"""
        )
        self.catalogs = {Location(schema, name): columns for schema, name, columns in rows}
        return self

    def is_known_schema(self, name: str | None) -> bool:
        return name in self.schemas or any(each.schema == name for each in self.followed)

    def schema_of(self, location: Location) -> str | None:
        """The schema that stands in for that of an official name, if one does."""
        if location in self.followed:
            return self.workspace.followed_schema(location.schema)
        if location.schema in self.schemas and location not in self.foreign:
            return self.workspace.schema_for(location.schema)
        return None

    def claim(self, location: Location, *, is_routine: bool) -> None:
        """Told of each object that a statement creates, before its name is looked up."""

    def add_schema(self, name: str) -> None:
        """Told of each schema that a statement creates."""

    def unqualified_routine(self, name: str) -> None:
        """Told of each function that a statement creates with no schema."""

    def database_wide(self, what: str) -> None:
        """Told of each statement that changes rights or settings beyond any schema."""

    def call(self, routine: list[str], strings: list[str]) -> None:
        """Told of each name that is followed by brackets, with the strings of its statement."""

    def catalog_query(self, catalog: Location) -> str:
        """A system relation as it would be if the workspace's objects had taken the place of the official ones."""
        columns, schemas = self.catalogs[catalog], self.workspace.helper("schemas").sql
        values, hidden = [], []
        for name in columns:
            if _SCHEMA_COLUMN.fullmatch(name):
                found = f"select official from {schemas} where workspace = system.{ident(name)}"
            elif name.endswith("namespace"):
                found = f"select workspace_oid from {schemas} where official_oid = system.{ident(name)}"
            else:
                values.append(f"system.{ident(name)}")
                continue
            values.append(f"coalesce(({found}), system.{ident(name)}) as {ident(name)}")
        schema = next((name for name in columns if _SCHEMA_COLUMN.fullmatch(name) or name.endswith("namespace")), "")
        if "table_schema" in columns:
            schema = "table_schema"
        own_name = next((name for name in _OBJECT_COLUMNS if name in columns), None)
        if catalog.table in ("pg_namespace", "schemata"):
            hidden = [f"system.{ident(schema)} not in (select official from {schemas})"]
        elif own_name:
            key = "schema_oid" if schema.endswith("namespace") else "schema_name"
            replaced = f"select {key}, name from {self.workspace.helper('replaced').sql}"
            hidden = [f"((system.{ident(schema)}, system.{ident(own_name)}) in ({replaced})) is not true"]
        return f"select {', '.join(values)} from {catalog.sql} system where {' and '.join(hidden) or 'true'}"

    def patterns(self) -> list[tuple[str, str]]:
        """Regular expressions, with their replacements, for names that SQL puts together while it runs."""
        found = [self._grant_on_the_rest(schema) for schema in sorted({each.schema for each in self.grantable})]
        for schema in sorted(self.schemas):
            name = _spellings(schema)
            foreign = "|".join(_spellings(each.table) for each in sorted(self.foreign) if each.schema == schema)
            unless_foreign = rf"(?!(?:{foreign})(?![\w$]))" if foreign else ""
            found += [
                (rf"(\mon\s+schema\s+{_LISTED_BEFORE}){name}(?![\w$])", rf"\1{self.workspace.grants_schema(schema)}"),
                (
                    rf"(\m(?:in|set)\s+schema\s+{_LISTED_BEFORE}){name}(?![\w$])",
                    rf"\1{self.workspace.schema_for(schema)}",
                ),
                (rf'(?<![\w$"]){name}\.{unless_foreign}', f"{self.workspace.schema_for(schema)}."),
            ]
        return found

    def _grant_on_the_rest(self, schema: str) -> tuple[str, str]:
        """ALL TABLES IN SCHEMA also means those that are not the pipeline's."""
        others = ", ".join(sorted(each.sql for each in self.grantable if each.schema == schema)).replace("\\", "\\\\")
        listed = rf'{_LISTED_BEFORE}{_spellings(schema)}(?:\s*,\s*(?:\w+|"[^"]+"))*'
        pattern = rf"(\m(?:grant|revoke)\s[^;]*\mon\s+)all\s+tables\s+in\s+schema\s+{listed}(\s+(?:to|from)\s[^;]*)"
        return pattern, rf"\&; \1{others}\2"

    def search_path(self, path: list[str]) -> str:
        """The same path, with each schema that the workspace stands in for after its counterpart."""
        schemas = []
        for schema in path:
            schemas += [self.workspace.schema_for(schema), schema] if schema in self.schemas else [schema]
        return ", ".join(map(ident, schemas)) or literal("")


def _spellings(name: str) -> str:
    plain = [re.escape(name)] if re.fullmatch(r"[a-z_][a-z0-9_$]*", name) else []
    return "(?:" + "|".join([re.escape(ident(name)), *plain]) + ")"
