"""The statements that make a recorded relation again, with the names of workspace 0."""

from collections.abc import Mapping

from dayclose.warehouse import ddl
from dayclose.warehouse.database import ident
from dayclose.warehouse.names import NEUTRAL
from dayclose.warehouse.shapes import Location, Sequence, Shape, definitions
from dayclose.warehouse.workspace.inventory import (
    Built,
    frozen_table,
    materialized_source,
    show_frozen_rows,
)
from dayclose.warehouse.workspace.target import Wanted


def create_table(location: Location, shape: Shape, sequences: Mapping[Location, Sequence]) -> str:
    if shape.is_frozen:
        table = frozen_table(NEUTRAL, location)
        return f"create table {table.sql} ({definitions(shape.columns)}); {show_frozen_rows(NEUTRAL, location, shape)}"
    columns = []
    for name, kind in shape.columns.items():
        clause = f"{ident(name)} {kind} {shape.generated.get(name, '')}"
        for sequence_location, sequence in sequences.items():
            if sequence.is_identity and (sequence.table, sequence.column) == (location, name):
                clause += f" (sequence name {NEUTRAL.place(sequence_location).sql})"
        columns.append(clause + (" not null" if name in shape.not_null else ""))
    divided = f"partition by {shape.partition_by}" if shape.partition_by else ""
    create = f"create table {NEUTRAL.place(location).sql} ({', '.join(columns)}) {divided} {ddl.with_options(shape)}"
    return "; ".join([create, *shape.partitions])


def create_view(location: Location, wanted: Wanted) -> str:
    place, shape = NEUTRAL.place(location), wanted.shape
    if not wanted.rows:
        return "; ".join([ddl.create_view(place, shape), *missing_attachments(location, None, shape)])
    # Nothing can be inserted into a materialized view. So it reads a view that gives the rows once, and then its query.
    source = materialized_source(NEUTRAL, location).sql
    statements = [
        f"drop view if exists {source} cascade; create view {source} as {wanted.rows()}",
        f"create materialized view {place.sql} {ddl.with_options(shape)} as select * from {source}",
        f"create or replace view {source} as {shape.query}",
    ]
    return "; ".join([*statements, *missing_attachments(location, None, shape)])


def missing_attachments(location: Location, built: Built | None, wanted: Shape) -> list[str]:
    """The statements for the indexes, constraints, triggers and comments that a relation lacks."""
    place, have = NEUTRAL.place(location), built.shape if built else Shape(columns={})
    indexes = [
        ddl.create_index(name, place, definition)
        for name, definition in wanted.indexes.items()
        if name not in have.indexes and f"constraint {name}" not in wanted.attached
    ]
    return [
        *indexes,
        *(f"alter table {place.sql} add {check}" for check in wanted.checks if not built),
        *(statement for key, statement in wanted.attached.items() if key not in have.attached),
        *ddl.set_comments(place, "view" if wanted.is_frozen else wanted.kind, have.comments, wanted.comments),
    ]
