"""Brings the past into a workspace: carried state, dated windows and loads."""

from datetime import date, timedelta

from dayclose.errors import Refused
from dayclose.plan.graph import Node
from dayclose.plan.ownership import owners
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import versions
from dayclose.warehouse.database import Database, execute_all, ident, literal, scalar
from dayclose.warehouse.privileges import duty_roles, grants_to_read
from dayclose.warehouse.rows import changed_dates
from dayclose.warehouse.runs import Load, Run
from dayclose.warehouse.shapes import Location, Shape, definitions, describe, projection
from dayclose.warehouse.versions import Version, between
from dayclose.warehouse.workspace import create_copy, official_location, secure_schema

DATE_COLUMN = "business_date"
_DAY = timedelta(days=1)


def create_load_table(db: Database, run: Run, name: str, columns: dict[str, str]) -> Location:
    table = Location(run.load_schema, name)
    stamp = f"{DATE_COLUMN} date not null default {literal(run.business_date.isoformat())}"
    create = f"create table {table.sql} ({definitions(columns)}, {stamp})"
    execute_all(db, [create, *grants_to_read(duty_roles(db), table.sql, "build")])
    return table


def create_load_schema(db: Database, run: Run) -> None:
    secure_schema(db, run.load_schema)


def analyze(db: Database, table: Location) -> None:
    db.execute(f"analyze {table.sql}")


class Past:
    """The published versions, as a close of one date sees them."""

    def __init__(self, db: Database, pipeline: Pipeline, run: Run) -> None:
        self.db, self.pipeline, self.run, self.day = db, pipeline, run, run.business_date
        self.before = versions.latest_versions(db, pipeline.name, before=self.day)
        self.latest = versions.latest_versions(db, pipeline.name)
        self.written = versions.last_written(db, pipeline.name)

    def starts_from_scratch(self, node: Node) -> bool:
        version = self.before.get(official_location(node))
        if version is None:
            return True
        if node.carries_state:
            return version.materialized in ("view", "materialized_view")  # as dbt does
        return version.date_column != node.date_column

    def source_rows(self, source: str, load: Load, start: date) -> str:
        """A query for the published loads from `start` on, and this date's load."""
        columns = {**self.pipeline.sources[source].column_types, DATE_COLUMN: "date"}
        written = self.written.get(Location(self.pipeline.raw_schema, source))
        if not load.table_name:
            self._require_whole(source, load, written)
        queries = []
        last = self.day - _DAY if load.table_name else self.day
        if written and start <= last:
            queries.append(versions.live_rows(self.db, written, between(DATE_COLUMN, start, last), columns))
        if load.table_name:
            table = ident(self.run.load_schema, load.table_name)
            queries.append(f"select {projection(columns, columns)} from {table}")
        return " union all ".join(queries)

    def _require_whole(self, source: str, load: Load, written: Version | None) -> None:
        rows = written and versions.live_rows(self.db, written, between(DATE_COLUMN, self.day, self.day), {})
        if (count := scalar(self.db, f"select count(*) from ({rows}) rows") if rows else 0) != load.row_count:
            raise Refused(
                f"{self.run}: {self.pipeline.raw_schema}.{source} has {count} rows of the date, "
                f"and {load.row_count} were loaded; "
                f"read it again with: dayclose run {self.pipeline.shown_path} --date {self.day}"
            )

    def carry(self, node: Node, place: Location, start: date) -> None:
        """Gives an incremental model or a snapshot the table that it had before this date."""
        version = self.before[official_location(node)]
        self._copy(node, version, place, start, self.day - _DAY)

    def restore(self, node: Node, version: Version, place: Location, start: date) -> None:
        """Puts back what this date has published, for a node that is not rebuilt."""
        self._copy(node, version, place, start, self.day)

    def _copy(self, node: Node, version: Version, place: Location, first: date, last: date) -> None:
        shape = self._shape_now(version)
        if node.date_column:
            create_copy(self.db, place, self._dated_rows(node, version, first, last, shape), shape)
        elif version.date_column:
            claims = owners(versions.claims_on(self.db, version.relation, date.min, last), date.min, last)
            create_copy(self.db, place, versions.claimed_rows(self.db, version, claims, shape.columns), shape)
        elif create_copy(self.db, place, self._undated_rows(version, shape), shape) != version.row_count:
            raise Refused(
                f"{self.run}: the archive no longer has all of {version.location} for {version.business_date}"
            )

    def _undated_rows(self, version: Version, shape: Shape) -> str:
        if version.pruned:
            raise Refused(
                f"{self.run}: {version.location} builds on its version of {version.business_date}, which retention "
                "has removed; start from a later date"
            )
        return versions.rows_of(self.db, version, shape.columns)

    def _dated_rows(self, node: Node, version: Version, first: date, last: date, shape: Shape) -> str:
        assert node.date_column
        wanted = between(node.date_column, first, last)
        if node.date_column not in shape.columns:
            raise Refused(
                f"{self.run}: the published rows of {node.name} have no column {node.date_column} to date them by; "
                f"run the date with --select {node.name} --full-refresh"
            )
        if version.date_column:
            return versions.live_rows(self.db, self.written[version.location], wanted, shape.columns)
        return f"select * from ({self._undated_rows(version, shape)}) undated where {wanted}"

    def _shape_now(self, version: Version) -> Shape:
        """A version's shape, with the changes that users accepted by altering the official table."""
        assert version.shape
        if version.date_column and self.latest[version.location].date_column:
            return version.shape.with_columns(versions.live_columns(self.db, self.written[version.location]))
        shown = self.latest[version.location]
        actual = describe(self.db, [version.location] if shown.official else []).get(version.location)
        if not actual or not shown.shape:
            return version.shape
        columns = {
            name: actual.columns.get(name) if shown.shape.columns.get(name) == kind else kind
            for name, kind in version.shape.columns.items()
        }
        return version.shape.with_columns({name: kind for name, kind in columns.items() if kind})

    def trespasses(
        self, node: Node, place: Location, shape: Shape, start: date, *, owns_past: bool
    ) -> list[date | None]:
        """The dates, other than its own, whose rows a dated model has changed."""
        assert node.date_column
        dated, today = ident(node.date_column), literal(self.day.isoformat())
        others = f"select * from {place.sql} where {dated} is null or {dated} {'>' if owns_past else '<>'} {today}"
        published = f"{others} limit 0"
        if not owns_past:
            version = self.before[official_location(node)]
            earlier = self._dated_rows(node, version, date.min, self.day - _DAY, shape)
            touched = f"{dated} = any(array(select distinct {dated} from {place.sql}))"
            carried = between(node.date_column, start, self.day) if node.carries_state else "false"
            published = f"select * from ({earlier}) earlier where {touched} or {carried}"
        return changed_dates(self.db, node.date_column, shape.columns, others, published)
