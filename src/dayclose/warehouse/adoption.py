"""Readies what a team's own dbt has built to become official, and records it as a workspace would hold it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date

from dayclose.errors import ConfigError, Refused
from dayclose.warehouse.catalog.objects import functions_in, names_in, sequences_in
from dayclose.warehouse.catalog.relations import Relation
from dayclose.warehouse.database import Database, execute_all, ident, literal, scalar
from dayclose.warehouse.names import NEUTRAL
from dayclose.warehouse.redirect.names import Names
from dayclose.warehouse.redirect.rewriting import rewritten_text
from dayclose.warehouse.shapes import Location, Objects, Shape
from dayclose.warehouse.workspace.inventory import faults_of

_CREATED = re.compile(
    r"""(?ix) \bcreate \s+ (?:or\s+replace\s+)? (?:unlogged\s+|materialized\s+)?
    (?:table|view|sequence|function|procedure|aggregate) \s+ (?:if\s+not\s+exists\s+)?
    (?: "?(?P<schema>\w+)"? | (?:\{\{.*?\}\}|[\w".])+? ) \. "?(?P<name>\w+)"? (?![\w."])"""
)


def made_by_hooks(db: Database, hook_code: str, schemas: Collection[str]) -> set[Location]:
    """What exists under a name that a hook creates: in the schema that it spells out, or else in the project's."""
    created = [(found["schema"], found["name"]) for found in _CREATED.finditer(hook_code)]
    wanted = {
        Location(schema, spelling)
        for written, name in created
        for schema in ([written.lower()] if written else schemas)
        for spelling in (name, name.lower())
    }
    return wanted & names_in(db, {location.schema for location in wanted})


def require_adoptable(db: Database, table: Location, found: Relation, date_column: str | None, as_of: date) -> None:
    shape = found.shape
    if shape.kind not in ("table", "view", "materialized view") or found.partition:
        kind = "partition" if found.partition else shape.kind
        raise ConfigError(f"{table} is a {kind}; dayclose adopts plain tables and views")
    if not scalar(db, "select pg_has_role(relowner, 'usage') from pg_class where oid = %s", found.oid):
        raise ConfigError(
            f"{table} belongs to another role; run: alter table {table.sql} owner to {ident(db.info.user)}"
        )
    if faults := faults_of(table, found):
        raise ConfigError(faults[0])
    if not date_column:
        return
    if shape.columns.get(date_column) != "date":
        raise ConfigError(f"{table} is dated by {date_column}, and has no such column of type date")
    dated = ident(date_column)
    stray = f"from {table.sql} where ({dated} <= {literal(as_of)}) is not true limit 1"
    if day := scalar(db, f"select coalesce({dated}::text, 'no date') {stray}"):
        raise Refused(f"{table} has rows of {day}, so it does not stand as of {as_of}; give its last date")


class Adopted:
    """Spells the SQL of adopted objects as recorded SQL is spelled."""

    def __init__(self, db: Database, locations: Collection[Location], known: Objects, own: Iterable[Location]) -> None:
        """`locations` are the relations, sequences and functions to adopt, and `own` those that are the pipeline's."""
        schemas = {schema: schema for schema in (*known.schemas, *(location.schema for location in locations))}
        sequences = {
            location: sequence
            for location, sequence in sequences_in(db, schemas).items()
            if location not in known.sequences and (location in locations or sequence.table in locations)
        }
        foreign = names_in(db, schemas) - {*locations, *sequences, *own, *known.sequences}
        self.names = Names(workspace=NEUTRAL, database=db.info.dbname, schemas=set(schemas), foreign=foreign)
        self.names.with_system_names(db)
        functions = {
            self._neutral(signature): function._replace(definition=self._neutral(function.definition))
            for signature, function in functions_in(db, schemas, NEUTRAL).items()
            if function.location in locations
        }
        self.objects = Objects(sorted(schemas), functions | known.functions, sequences | known.sequences)

    def _neutral(self, sql: str) -> str:
        return rewritten_text(sql, self.names)

    def shape(self, shape: Shape) -> Shape:
        return replace(
            shape,
            query=self._neutral(shape.query),
            indexes={name: self._neutral(each) for name, each in shape.indexes.items()},
            generated={name: self._neutral(each) for name, each in shape.generated.items()},
            attached={name: self._neutral(each) for name, each in shape.attached.items()},
            policies={
                name: each._replace(conditions=self._neutral(each.conditions)) for name, each in shape.policies.items()
            },
            # The team's own grants are not dbt's to withdraw, and only a build shows what the project restricts.
            grants=[],
            withheld_from_reader=True,
        )


def leave_only_rows_and_keys(db: Database, table: Location, shape: Shape) -> None:
    """Triggers, defaults, foreign keys and checks go on in the workspace, where dbt writes."""
    actions, statements, in_primary_key = [], [], ""
    for key, statement in shape.attached.items():
        if key.startswith("trigger "):
            statements.append(f"drop trigger {ident(key.removeprefix('trigger '))} on {table.sql}")
        elif key.startswith("default "):
            actions.append(f"alter {ident(key.removeprefix('default '))} drop default")
        elif " PRIMARY KEY " in statement or key == "replica identity":
            in_primary_key += statement if " PRIMARY KEY " in statement else str(shape.indexes)
        elif key.startswith(("foreign key ", "constraint ")) and " UNIQUE " not in statement:
            actions.append(f"drop constraint {ident(key.removeprefix('foreign key ').removeprefix('constraint '))}")
    for name, clause in shape.generated.items():
        actions.append(f"alter {ident(name)} drop {'identity' if clause.endswith('identity') else 'expression'}")
    keyed = set(re.findall(r'"([^"]+)"|(\w+)', in_primary_key))
    actions += [f"alter {ident(name)} drop not null" for name in shape.not_null if not keyed & {(name, ""), ("", name)}]
    execute_all(db, [*statements, *(f"alter table {table.sql} {action}" for action in actions)])
