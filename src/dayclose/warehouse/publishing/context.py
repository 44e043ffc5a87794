"""What a publication is made of, and the official relations as it finds them."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from dayclose.warehouse import dates, versions
from dayclose.warehouse.catalog.relations import describe, existing_roles
from dayclose.warehouse.database import Database, execute_all, ident
from dayclose.warehouse.privileges import duty_roles, grants_to_read
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Grant, Location, Objects, Shape, definitions, digest
from dayclose.warehouse.versions import Version, private_table
from dayclose.warehouse.workspace.capture import Stamp


@dataclass(frozen=True)
class BuiltRights:
    """How a relation came by the grants and policies in its shape."""

    is_restricted: bool
    """Whether the project says who may read it."""
    seeded: set[Grant] | None = None
    """The grants that it had before the build. None if the build made it anew."""


@dataclass(frozen=True, kw_only=True)
class RelationToPublish:
    location: Location
    shape: Shape
    """Of the kind `dropped` for a relation that has gone."""
    official: bool
    materialized: str | None
    """None for a loaded source."""
    rows: str | None = None
    """A query for a table's rows. None for a view, and for an adopted table, which has them already."""
    stamp: Stamp | None = None
    """The version that those rows came from, and what has changed since."""
    same_as: Version | None = None
    """In a rollback, the version whose rows they are."""
    rights: BuiltRights | None = None
    """None leaves today's rights as they are."""
    date_column: str | None = None
    first_date: date = date.max
    """Of a dated table, the first date that it replaces."""
    is_built: bool = True
    """If not, it gets a new version only if it has changed."""
    columns_to_drop: list[str] = field(default_factory=list)
    """In a rollback, those that only the undone version had."""
    is_adopted: bool = False
    absent: bool = False
    """A rollback takes it out of the date."""


@dataclass(frozen=True)
class Stored:
    """Where a version's rows went."""

    archive: str | None = None
    rows_at: int | None = None
    row_count: int | None = None
    constants: dict[str, str | None] = field(default_factory=dict)
    first_date: date | None = None


class Context:
    """Knows the relations as they stood when it was made, so make one under the pipeline's lock to write with."""

    def __init__(self, db: Database, run: Run, items: list[RelationToPublish], objects: Objects) -> None:
        self.db, self.run, self.day, self.items, self.objects = db, run, run.business_date, items, objects
        self.roles, self.role_names = duty_roles(db), existing_roles(db)
        self.latest = versions.latest_versions(db, run.pipeline, with_dropped=True)
        self.written = versions.last_written(db, run.pipeline)
        newest = dates.publication_before(db, run.pipeline)
        self.is_latest_date = not newest or newest.business_date <= self.day
        self.through = self.latest
        if not self.is_latest_date:
            self.through = versions.latest_versions(db, run.pipeline, before=self.day + timedelta(days=1))
        private = (private_table(version.relation) for version in self.written.values())
        self.existing = describe(db, [*(item.location for item in items if item.official), *self.written, *private])
        self.columns = {location: relation.shape.columns for location, relation in self.existing.items()}
        self.schemas = {*objects.schemas, *(item.location.schema for item in items)}
        self.created: set[Location] = set()
        self.stand_ins: dict[Location, Location] = {}
        """The new tables that take the place of official views when the definitions change."""

    def is_latest(self, item: RelationToPublish) -> bool:
        return item.location not in self.latest or self.latest[item.location].business_date <= self.day

    def is_a_table(self, live: Location) -> bool:
        return live in self.existing and self.existing[live].shape.kind == "table"

    def existing_live_table(self, item: RelationToPublish) -> Location | None:
        """The table that takes the item's rows, if it is there already."""
        if not item.shape.has_rows or not (item.date_column or self.is_latest(item)):
            return None
        written = self.written.get(item.location)
        live = item.location if item.official else written and private_table(written.relation)
        return live if live and self.is_a_table(live) else None

    def live_columns(self, item: RelationToPublish, live: Location) -> dict[str, str]:
        """Those that the table has after the publication."""
        return {name: kind for name, kind in self.columns.get(live, {}).items() if name not in item.columns_to_drop}

    def create_schema(self, schema: str) -> None:
        # IF NOT EXISTS would need the right to create schemas even where it does nothing.
        if not self.db.execute("select from pg_namespace where nspname = %s", [schema]).rowcount:
            self.db.execute(f"create schema {ident(schema)}")

    def live_table(self, item: RelationToPublish, live: Location) -> Location:
        """The table to write the rows to, which is created if need be."""
        if self.is_a_table(live):
            return live
        table = live
        if live in self.existing:
            table = self.stand_ins[live] = Location(live.schema, f"dayclose_new_{digest(live)}")
        self.create_schema(live.schema)
        # Logical replication lets rows be deleted only from a table that can name them.
        statements = [f"create table {table.sql} ({definitions(item.shape.columns)})"]
        statements.append(f"alter table {table.sql} replica identity full")
        execute_all(self.db, [*statements, *grants_to_read(self.roles, table.sql, "build")])
        self.created.add(live)
        self.columns[live] = item.shape.columns
        return table
