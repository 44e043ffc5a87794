"""The views through which a build sees its loaded sources and other pipelines' tables, as of its date."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from psycopg import errors

from dayclose.errors import Refused
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import archive, dates, ddl, versions
from dayclose.warehouse.archive import between
from dayclose.warehouse.catalog.relations import describe
from dayclose.warehouse.database import Database, execute_all, ident, scalar
from dayclose.warehouse.duties import require_all_rows
from dayclose.warehouse.loads import DATE_COLUMN
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.runs import Load, Run
from dayclose.warehouse.shapes import Grant, Location, digest, projection
from dayclose.warehouse.versions import Version
from dayclose.warehouse.workspace import seeding
from dayclose.warehouse.workspace.schemas import create_private_schema

_DAY = timedelta(days=1)


def source_rows(db: Database, pipeline: Pipeline, run: Run, load: Load, start: date, written: Version | None) -> str:
    """A query for the published loads from `start` on, and this date's load."""
    day, columns = run.business_date, {**pipeline.sources[load.source].column_types, DATE_COLUMN: "date"}
    if not load.table_name:
        _require_whole(db, pipeline, run, load, written)
    queries = []
    last = day - _DAY if load.table_name else day
    if written and start <= last:
        queries.append(archive.live_rows(db, written, between(DATE_COLUMN, start, last), columns))
    if load.table_name:
        queries.append(f"select {projection(columns, columns)} from {ident(run.load_schema, load.table_name)}")
    return " union all ".join(queries) or archive.no_rows(columns)


def _require_whole(db: Database, pipeline: Pipeline, run: Run, load: Load, written: Version | None) -> None:
    day = run.business_date
    rows = written and archive.live_rows(db, written, between(DATE_COLUMN, day, day), {})
    if (count := scalar(db, f"select count(*) from ({rows}) rows") if rows else 0) != load.row_count:
        raise Refused(
            f"{run}: {pipeline.raw_schema}.{load.source} has {count} rows of the date, and {load.row_count} were "
            f"loaded; read it again with: dayclose run {pipeline.shown_path} --date {day}"
        )


@dataclass(frozen=True)
class FollowedTable:
    """Another pipeline's relation, as of a date."""

    rows: str
    token: str
    """Changes when those rows do."""


def followed_rows(db: Database, run: Run, followed: Mapping[Location, str]) -> dict[Location, FollowedTable]:
    """Hold those pipelines' right to publish, shared, while calling it."""
    day, tables = run.business_date, {}
    for upstream in sorted(set(followed.values())):
        through = versions.latest_versions(db, upstream, before=day + _DAY)
        dated_changes = versions.last_changes(db, upstream, before=day + _DAY)
        latest = dates.publication_before(db, upstream)
        has_moved_on = latest and latest.business_date > day
        for location in (each for each, owner in followed.items() if owner == upstream):
            require_all_rows(db, run, location)
            if not (version := through.get(location)):
                raise Refused(f"{run} reads {location}, which {upstream} first published after that date")
            if not has_moved_on:
                rows = f"select * from {location.sql}"
            elif version.date_column:
                rows = f"select * from {location.sql} where {between(version.date_column, date.min, day)}"
            else:
                rows = archive.rows_of(db, version)
            tables[location] = FollowedTable(rows, digest(version.rows_token, dated_changes.get(location)))
    return tables


def show(db: Database, place: Location, rows: str) -> None:
    """Keeps the views that read it, unless its columns have changed."""
    try:
        with db.transaction():
            db.execute(f"create or replace view {place.sql} as {rows}")
    except errors.InvalidTableDefinition:
        db.execute(f"drop view {place.sql} cascade; create view {place.sql} as {rows}")


def seed_grants(db: Database, workspace: Workspace, grants: Mapping[Location, list[Grant]]) -> None:
    """Gives the views of loaded sources the grants of their official tables, so that a hook can change those."""
    wanted = {workspace.place(location): each for location, each in grants.items()}
    seeds = {}
    for place, view in describe(db, wanted, workspace).items():
        execute_all(db, ddl.set_grants(place.sql, view.shape.grants, wanted[place]))
        seeds[str(view.oid)] = wanted[place]
    seeding.record_seeds(db, workspace, seeds)


def show_followed(db: Database, workspace: Workspace, tables: Mapping[Location, FollowedTable]) -> None:
    for location, table in tables.items():
        schema = workspace.followed_schema(location.schema)
        create_private_schema(db, schema)
        show(db, Location(schema, location.table), table.rows)
