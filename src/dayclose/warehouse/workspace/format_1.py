"""Gives a table that format 1 recorded the foreign keys that its version does not mention."""

from collections.abc import Mapping

from dayclose.warehouse import ddl
from dayclose.warehouse.database import Database
from dayclose.warehouse.redirect.names import Names
from dayclose.warehouse.redirect.rewriting import rewritten_text
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.workspace.published import PublishedState


def is_of_format_1(past: PublishedState, location: Location) -> bool:
    version = past.before.get(location)
    return bool(version and version.shape and version.shape.has_rows and not version.has_definition)


def add_foreign_keys(db: Database, names: Names, past: PublishedState, contracts: Mapping[Location, list[str]]) -> None:
    """Those that an adopted table still has, or else its contract's. Rows that are published already are not judged."""
    statements = []
    for location, declared in contracts.items():
        attached = past.live[location].attached if location in past.live else {}
        adopted = [statement for key, statement in attached.items() if key.startswith("foreign key ")]
        statements += adopted or [f"alter table {location.sql} add {each}" for each in declared]
    # One that refers to a table which this build makes anew would go with that table, as under dbt.
    ddl.execute_in_working_order(db, [], [rewritten_text(f"{each} not valid", names) for each in statements])
