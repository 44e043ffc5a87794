"""The tables in which a run's loads wait for their publication."""

from dayclose.warehouse.database import Database, execute_all, literal
from dayclose.warehouse.privileges import duty_roles, grants_to_read
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, definitions
from dayclose.warehouse.workspace.schemas import create_private_schema

DATE_COLUMN = "business_date"


def create_load_schema(db: Database, run: Run) -> None:
    create_private_schema(db, run.load_schema)


def create_load_table(db: Database, run: Run, name: str, columns: dict[str, str]) -> Location:
    table = Location(run.load_schema, name)
    stamp = f"{DATE_COLUMN} date not null default {literal(run.business_date.isoformat())}"
    create = f"create table {table.sql} ({definitions(columns)}, {stamp})"
    execute_all(db, [create, *grants_to_read(duty_roles(db), table.sql, "build")])
    return table


def analyze(db: Database, table: Location) -> None:
    db.execute(f"analyze {table.sql}")
