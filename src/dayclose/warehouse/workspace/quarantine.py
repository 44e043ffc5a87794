"""Keeps what a quarantined build made, once its workspace goes on to another run."""

import json
from datetime import date

from dayclose.warehouse import archive, attempts, changes, versions
from dayclose.warehouse.comparison import Rows
from dayclose.warehouse.database import Database, scalar
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.workspace import capture, inventory
from dayclose.warehouse.workspace.inventory import Built
from dayclose.warehouse.workspace.leases import Lease
from dayclose.warehouse.workspace.schemas import create_private_schema


def saved_schema(run: int) -> str:
    return f"dayclose_q{run:08d}"


def built_tables(db: Database, run: int, day: date, workspace: Workspace) -> dict[Location, tuple[Built, Rows]]:
    """What the run's last build made, of a dated table only the rows of the date."""
    build = attempts.last_build(db, run, planned=True)
    if not build or not build.plan:
        return {}
    relations, tables = inventory.relations_in(db, workspace), {}
    for result in attempts.results_of(db, build.attempt).values():
        node = build.plan.graph.nodes[result.node]
        built = (
            relations.get(node.location) if node.builds_table and result.status not in ("error", "skipped") else None
        )
        if built and built.relation.is_populated:
            query = built.query
            if node.date_column and built.shape.columns.get(node.date_column) == "date":
                query += f" where {archive.between(node.date_column, day, day)}"
            tables[node.location] = built, Rows(query, built.shape.columns)
    return tables


def save(db: Database, lease: Lease) -> None:
    """Of a table that dbt changed in place, it saves only the change."""
    schema, workspace = saved_schema(lease.run), lease.workspace
    index = Location(schema, "saved")
    if scalar(db, "select to_regnamespace(%s) is not null", schema):
        return
    create_private_schema(db, schema)
    db.execute(f"create table {index.sql} (schema_name text, table_name text, copy text, columns json, base text)")
    tables = built_tables(db, lease.run, lease.business_date, workspace)
    stamps = capture.stamps_of(db, workspace, {location: built for location, (built, _) in tables.items()})
    for number, (location, (built, rows)) in enumerate(tables.items()):
        if not built.shape.has_rows or inventory.faults_of(location, built.relation):
            continue
        copy, stamp = Location(schema, f"table_{number}"), stamps.get(location)
        base = stamp.rows_token if stamp and "@" in stamp.rows_token else None
        if stamp and base:
            saved = stamp.changes or changes.counted(archive.no_rows(rows.columns), rows.columns, 1)
        else:
            saved = changes.counted(rows.query, rows.columns, 1)
        db.execute(f"create table {copy.sql} as {saved}")
        db.execute(
            f"insert into {index.sql} values (%s, %s, %s, %s, %s)",
            [*location, copy.table, json.dumps(rows.columns), base],
        )


def saved_tables(db: Database, run: int) -> dict[Location, Rows]:
    index = Location(saved_schema(run), "saved")
    if not scalar(db, "select to_regclass(%s) is not null", index.sql):
        return {}
    tables = {}
    for schema, table, copy, columns, base in db.execute(f"select * from {index.sql}").fetchall():
        sides = [f"select * from {Location(index.schema, copy).sql}"]
        if base:
            if not (version := versions.version_with_rows(db, base)):
                continue
            sides.append(changes.counted(archive.rows_of(db, version, columns), columns, 1))
        tables[Location(schema, table)] = Rows(changes.as_rows(changes.net(sides, columns), columns), columns)
    return tables
