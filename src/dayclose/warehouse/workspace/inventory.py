"""Lists what a workspace holds. Each thing is carried, published, known not to matter, or refused by name."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from dayclose.warehouse import ddl
from dayclose.warehouse.catalog.objects import functions_in, sequences_in, unknown_objects
from dayclose.warehouse.catalog.relations import Relation, describe_schemas
from dayclose.warehouse.database import Database, ident, idents, literal
from dayclose.warehouse.names import NEUTRAL, Workspace, with_official_names, workspace_objects_in
from dayclose.warehouse.shapes import Location, Objects, Shape, digest
from dayclose.warehouse.workspace.schemas import schemas_of


@dataclass(frozen=True, kw_only=True)
class Built:
    """A relation in a workspace."""

    place: Location
    shape: Shape
    """A frozen view has that of a table."""
    relation: Relation
    rows: Location
    """Where its rows are: itself, unless it is a frozen view."""
    rows_oid: int
    signature: str
    partitions: dict[Location, Relation] = field(default_factory=dict)
    """By official location."""

    @property
    def is_frozen(self) -> bool:
        return self.rows != self.place

    @property
    def query(self) -> str:
        return f"select {idents(self.shape.columns)} from {self.rows.sql}"


def frozen_table(workspace: Workspace, location: Location) -> Location:
    return workspace.helper(f"frozen_{digest(location, length=16)}")


def materialized_source(workspace: Workspace, location: Location) -> Location:
    """The view that a restored materialized view has its query from."""
    return workspace.helper(f"source_{digest(location, length=16)}")


def show_frozen_rows(workspace: Workspace, location: Location, shape: Shape) -> str:
    """The statements that point a view at its frozen rows. To dbt and its hooks it stays a view."""
    table, origin = frozen_table(workspace, location), json.dumps({"query": shape.query, "masks": shape.masks})
    return f"""comment on table {table.sql} is {literal(origin)};
        create or replace view {workspace.place(location).sql} as select * from {table.sql}"""


def relations_in(db: Database, workspace: Workspace, without: Collection[Location] = ()) -> dict[Location, Built]:
    """By official location. A partition is part of its table."""
    schemas = schemas_of(db, workspace)
    described = describe_schemas(db, [*schemas, workspace.helper_schema], workspace)
    found = {
        Location(schemas[place.schema], place.table): relation
        for place, relation in described.items()
        if place.schema in schemas
    }
    built = {}
    for location, relation in found.items():
        if relation.partition or location in without:
            continue
        place, frozen = workspace.place(location), frozen_table(workspace, location)
        entry = Built(
            place=place,
            shape=relation.shape,
            relation=relation,
            rows=place,
            rows_oid=relation.oid,
            signature=relation.signature,
        )
        if frozen in described and frozen.table in relation.shape.query:
            entry = _as_frozen(entry, frozen, described[frozen])
        elif (source := materialized_source(workspace, location)) in described and source.table in entry.shape.query:
            entry = replace(entry, shape=replace(entry.shape, query=described[source].shape.query))
        elif relation.shape.partition_by:
            entry = _with_partitions(entry, found)
        built[location] = entry
    return built


def _as_frozen(view: Built, place: Location, table: Relation) -> Built:
    origin = json.loads(table.shape.comments[""])
    shape = replace(view.shape, kind="table", options=[], query=origin["query"], masks=origin["masks"])
    return replace(view, shape=shape, rows=place, rows_oid=table.oid, signature=table.signature)


def _with_partitions(table: Built, found: dict[Location, Relation]) -> Built:
    own = [
        (each.partition["level"], location, each.partition)
        for location, each in found.items()
        if each.partition and each.partition["root"] == table.relation.oid
    ]
    statements, attached = [], dict(table.shape.attached)
    for _, location, partition in sorted(own, key=lambda each: each[:2]):
        place, shape = NEUTRAL.place(location), found[location].shape
        divided = f" partition by {shape.partition_by}" if shape.partition_by else ""
        statements.append(f"create table {place.sql} partition of {partition['parent']} {partition['bound']}{divided}")
        inherited = {key for key in shape.attached if key.startswith("default ")}
        attached |= {f"{key} of {location}": shape.attached[key] for key in shape.attached.keys() - inherited}
        attached |= {f"index {name}": ddl.create_index(name, place, each) for name, each in shape.indexes.items()}
    partitions = {location: found[location] for _, location, _ in own}
    return replace(
        table,
        shape=replace(table.shape, partitions=statements, attached=attached),
        partitions=partitions,
        signature=digest(table.signature, sorted(each.signature for each in partitions.values()), length=32),
    )


def partition_views(relations: dict[Location, Built]) -> dict[Location, tuple[Location, Shape]]:
    """The official table has no partitions, so each is published as a view of it. Gives that table and the view."""
    views = {}
    for table, built in relations.items():
        for location, relation in built.partitions.items():
            assert relation.partition
            shape, condition = relation.shape, relation.partition["condition"]
            if "satisfies_hash_partition" not in condition and not shape.row_security:
                query = f"SELECT {idents(shape.columns)} FROM {_printed(table)} WHERE {condition}"
                view = Shape(columns=shape.columns, kind="view", query=query, grants=shape.grants)
                views[location] = table, view
    return views


def _printed(location: Location) -> str:
    return f"{NEUTRAL.schema_for(location.schema)}.{ident(location.table)}"


def objects_in(db: Database, workspace: Workspace) -> Objects:
    schemas = schemas_of(db, workspace)
    return Objects(sorted(schemas.values()), functions_in(db, schemas, workspace), sequences_in(db, schemas))


def refusals(db: Database, workspace: Workspace, relations: dict[Location, Built]) -> list[str]:
    """A sentence on each thing that dayclose can keep neither the same nor out of the way."""
    schemas = schemas_of(db, workspace)
    found = [
        f"dayclose cannot carry or publish {_official(each, workspace, schemas.values())}; "
        "create it once, outside the project, or do without it"
        for each in unknown_objects(db, schemas)
    ]
    for location, built in relations.items():
        found += faults_of(location, built.relation)
        found += [
            f"the partition {name} has columns, defaults or NOT NULL of its own, which dayclose cannot carry; "
            f"set them on {location}"
            for name, partition in built.partitions.items()
            if _column_settings(partition.shape) != _column_settings(built.relation.shape)
        ]
        if not built.relation.is_ours:
            found.append(f"the project gives {location} to {built.relation.owner}, and dayclose must own it")
        if not built.relation.is_populated:
            found.append(f"the materialized view {location} has no rows; refresh it in the hook that creates it")
    return found


def _column_settings(shape: Shape) -> object:
    defaults = {
        key: each.partition(" set default ")[2] for key, each in shape.attached.items() if key.startswith("default ")
    }
    return list(shape.columns), shape.not_null, defaults


def faults_of(location: Location, relation: Relation) -> list[str]:
    """Those that can be seen in a relation by itself."""
    shape = relation.shape
    found = [
        f"the column {name} of {location} has a type that the project creates; create it once, outside the project"
        for name, kind in shape.columns.items()
        if workspace_objects_in(kind)
    ]
    found += [
        f"the column {name} of {location} is computed by whoever reads it; make it a stored one"
        for name, clause in shape.generated.items()
        if clause.endswith("virtual")
    ]
    found += [
        f"the column {name} of {location} is generated by a function of the project, so its earlier values could not "
        "be restored; select it in the model instead"
        for name, clause in shape.generated.items()
        if workspace_objects_in(clause)
    ]
    if relation.forces_row_security:
        found.append(
            f"{location} forces row level security on its owner, and dayclose must copy all its rows; "
            "enable row level security without forcing it"
        )
    return found


def _official(description: str, workspace: Workspace, schemas: Iterable[str]) -> str:
    return with_official_names(workspace.to_neutral(description), schemas).replace('"', "")
