"""A date's tables in any of its versions or in its quarantined build, and how two of those differ."""

from datetime import date
from typing import Literal

from dayclose.errors import ConfigError
from dayclose.evidence.report import require_begun
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import archive, attempts, dates, records, runs, versions
from dayclose.warehouse.catalog.relations import columns_of
from dayclose.warehouse.comparison import Rows, compare
from dayclose.warehouse.database import Database
from dayclose.warehouse.duties import read_as_builder
from dayclose.warehouse.records import Record
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.versions import Version
from dayclose.warehouse.workspace import leases, quarantine

Side = int | Literal["quarantined", "published"]
"""A version's number, from 1; the date's newest quarantined build; or what readers have."""


def tables_of(db: Database, pipeline: Pipeline, day: date, side: Side) -> dict[Location, Rows]:
    """Of a dated table, only the rows of the date."""
    if side == "quarantined":
        return _quarantined_tables(db, pipeline, day)
    publications = dates.publications_of(db, pipeline.name, day)
    if side == "published" and not publications:
        earlier = versions.latest_versions(db, pipeline.name, before=day).values()
        return _rows(db, [version for version in earlier if not version.date_column])
    number = len(publications) if side == "published" else side
    if not 1 <= number <= len(publications):
        raise ConfigError(f"{pipeline.name} {day} has no version {number}; it has {len(publications)}")
    return _rows(db, list(versions.versions_at(db, pipeline.name, day, publications[number - 1].id).values()))


def _rows(db: Database, found: list[Version]) -> dict[Location, Rows]:
    """Of what is published or built on. A private view has no rows of its own."""
    found = [each for each in found if each.official or each.archive or each.date_column]
    for version in found:
        # The rows that a dated table shows now are never pruned.
        if version.pruned and not (version.date_column and archive.is_live(db, version)):
            raise ConfigError(f"retention has removed this version of {version.location} for {version.business_date}")
    return {each.location: Rows(archive.rows_of(db, each), each.shape.columns) for each in found if each.shape}


def _quarantined_tables(db: Database, pipeline: Pipeline, day: date) -> dict[Location, Rows]:
    held = [run["run"] for run in records.runs(db, pipeline.name, day) if run["state"] == "quarantined"]
    if not held:
        raise ConfigError(f"{pipeline.name} {day} has no quarantined build")
    build = attempts.last_build(db, held[-1], planned=True)
    if build and not leases.workspace_of(db, build.attempt):
        raise ConfigError(
            f"{pipeline.name} {day} was quarantined by an earlier release, whose build cannot be read; "
            "run the date again"
        )
    loads = {
        Location(runs.load_schema(held[-1]), load.table_name): Location(pipeline.raw_schema, load.source)
        for load in runs.loads_of(db, held[-1]).values()
        if load.table_name
    }
    tables = {
        loads[place]: Rows(f"select * from {place.sql}", columns) for place, columns in columns_of(db, loads).items()
    }
    if workspace := leases.held_by(db, pipeline.name, held[-1]):
        built = quarantine.built_tables(db, held[-1], day, workspace)
        shown = {
            location for location, version in versions.latest_versions(db, pipeline.name).items() if version.official
        }
        tables |= {
            location: rows for location, (each, rows) in built.items() if each.shape.has_rows or location in shown
        }
    else:
        tables |= quarantine.saved_tables(db, held[-1])
    if not tables:
        raise ConfigError(f"{pipeline.name} {day}: the quarantined run left no tables, or retention has removed them")
    return tables


def _find_table(tables: set[Location], name: str) -> Location:
    matches = [table for table in tables if name in (str(table), table.table)]
    if len(matches) != 1:
        raise ConfigError(f"name one of these tables, not {name}: {', '.join(sorted(map(str, matches or tables)))}")
    return matches[0]


def _default_sides(db: Database, pipeline: str, day: date) -> tuple[Side, Side]:
    run = runs.find_run(db, pipeline, day)
    if run and run.state == "quarantined":
        return "published", "quarantined"
    count = len(dates.publications_of(db, pipeline, day))
    return count - 1, count


def query_for(db: Database, pipeline: Pipeline, day: date, side: Side, table: str) -> str:
    require_begun(db, pipeline.name, day)
    tables = tables_of(db, pipeline, day, side)
    return tables[_find_table(set(tables), table)].query


def diff(
    db: Database, pipeline: Pipeline, day: date, before: Side | None, after: Side | None, table: str | None, limit: int
) -> Record:
    require_begun(db, pipeline.name, day)
    usual = _default_sides(db, pipeline.name, day)
    if before is None and after is None and usual in ((-1, 0), (0, 1)):
        raise ConfigError(f"{pipeline.name} {day} has neither two versions nor a quarantined build to compare")
    after = usual[1] if after is None else after
    if before is None:
        before = after - 1 if isinstance(after, int) else "published"
    with db.transaction():
        db.execute("set transaction isolation level repeatable read")
        read_as_builder(db)
        old, new = tables_of(db, pipeline, day, before), tables_of(db, pipeline, day, after)
        # What a quarantined build did not get to is unknown, not empty.
        names = set(new) if after == "quarantined" else {*old, *new}
        tables = {}
        for name in [_find_table(names, table)] if table else sorted(names):
            columns = (old.get(name) or new[name]).columns
            nothing = Rows(archive.no_rows(columns), columns)
            tables[str(name)] = compare(db, old.get(name, nothing), new.get(name, nothing), limit)
    changes = ("added", "removed", "columns_added", "columns_removed")
    differing = {name: each for name, each in tables.items() if any(each[change] for change in changes)}
    return {
        "pipeline": pipeline.name,
        "business_date": day,
        "before": before,
        "after": after,
        "tables": differing,
        "unchanged": [name for name in tables if name not in differing],
    }
