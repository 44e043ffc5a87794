"""The private schemas in which a close builds. They are named after the attempt that holds them."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from dayclose.plan.graph import Node
from dayclose.warehouse.database import Database, column, execute_all, ident, scalar
from dayclose.warehouse.shapes import Location, Shape, describe, digest, dress, with_existing_roles


def official_location(node: Node) -> Location:
    assert node.schema and node.table
    return Location(node.schema, node.table)


@dataclass(frozen=True)
class Workspace:
    attempt: int
    publish_schema: str

    @property
    def name(self) -> str:
        """dbt's target.schema, and the application_name of its connections."""
        return f"dayclose_w{self.attempt:08d}"

    def schema_for(self, official: str) -> str:
        # bank_staging becomes <name>_staging, which is where `{{ target.schema }}_staging` in a hook leads.
        if f"{official}_".startswith(f"{self.publish_schema}_") and not official.startswith(f"{self.publish_schema}__"):
            suffix = official.removeprefix(self.publish_schema)
        else:
            suffix = f"__{official}"
        return self.name + (suffix if len(suffix.encode()) <= 45 else f"___{digest(official)}")

    def place(self, official: Location) -> Location:
        return Location(self.schema_for(official.schema), official.table)

    def place_of(self, node: Node) -> Location:
        return self.place(official_location(node))

    def secure(self, db: Database, official_schemas: Iterable[str]) -> dict[str, list[str]]:
        """Creates the schemas that are missing, and shuts readers out. Returns who was let in before, by schema."""
        return {schema: secure_schema(db, self.schema_for(schema)) for schema in sorted(set(official_schemas))}

    def exists(self, db: Database) -> bool:
        return scalar(db, "select exists (select from pg_namespace where nspname = %s)", self.name)

    def clear(self, db: Database) -> None:
        db.execute("select dayclose.clear_workspace(%s)", [self.attempt])

    def stop_queries(self, db: Database) -> None:
        _terminate(db, [self.name])


def secure_schema(db: Database, name: str) -> list[str]:
    return column(db, "select dayclose.secure_workspace_schema(%s)", name)


def shut_out_older_attempts(db: Database, attempt: int) -> None:
    """After the rename no new statement finds the workspace. This ends those that had found it already."""
    older = """select dayclose.workspace_name(older.id)
        from dayclose.attempts this join dayclose.runs ours on ours.id = this.run
        join dayclose.runs theirs using (pipeline, business_date) join dayclose.attempts older on older.run = theirs.id
        where this.id = %s and older.id < this.id and (ours.id = theirs.id or 'test' not in (ours.kind, theirs.kind))"""
    _terminate(db, column(db, older, attempt))
    tables = """select string_agg(format('%%I.%%I', nspname, relname), ', ')
        from pg_namespace n join pg_class on relnamespace = n.oid
        where left(nspname, 18) = dayclose.workspace_name(%s) and relkind = 'r'"""
    if names := scalar(db, tables, attempt):
        with db.transaction():
            db.execute(f"lock table {names} in share mode")


def _terminate(db: Database, application_names: list[str]) -> None:
    signalled = column(
        db,
        """select pid from (select pid from pg_stat_activity
            where application_name = any(%s) and datname = current_database() and pg_has_role(usesysid, 'usage')
            offset 0) ours
        where pg_terminate_backend(pid)""",
        application_names,
    )
    if signalled:
        time.sleep(0.01)  # PostgreSQL's own wait takes 100 ms for each one that is not gone yet
        db.execute("select pg_terminate_backend(pid, 10000) from unnest(%s::int[]) pid", [signalled])


def drop_relations(db: Database, places: Iterable[Location]) -> None:
    shapes = describe(db, places)
    kinds = {place: shape.kind.removeprefix("partitioned ") for place, shape in shapes.items()}
    execute_all(db, (f"drop {kind} if exists {place.sql} cascade" for place, kind in kinds.items()))


def create_copy(db: Database, place: Location, rows: str, shape: Shape) -> int:
    """Makes a table of the rows of a query, and returns their number."""
    count = db.execute(f"create table {place.sql} as {rows}").rowcount
    execute_all(db, dress(place, with_existing_roles(db, shape)))
    if count > 1000:
        db.execute(f"analyze {place.sql}")
    return count


def create_view(db: Database, place: Location, rows: str) -> None:
    db.execute(f"create view {place.sql} as {rows}")


def freeze(db: Database, place: Location, shape: Shape) -> None:
    """Puts a table of a view's rows in its place, so that what is published is what the gate saw."""
    aside = Location(place.schema, f"dayclose_{digest(place)}")
    with db.transaction():
        drop_relations(db, [aside])
        db.execute(f"alter table {place.sql} rename to {ident(aside.table)}")
        create_copy(db, place, f"select * from {aside.sql}", shape)
