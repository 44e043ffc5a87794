"""Names a build's relations for the gate's SQL."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from dayclose.plan.graph import Graph
from dayclose.plan.subject import Subject
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.archive import between
from dayclose.warehouse.loads import DATE_COLUMN
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.shapes import Location


def subject_of(
    pipeline: Pipeline,
    graph: Graph,
    workspace: Workspace,
    day: date,
    variables: Mapping[str, Any],
    followed: Collection[str] = (),
) -> Subject:
    """`followed` names the other pipelines' tables that the workspace has as of the date."""
    raw = {name: workspace.place(Location(pipeline.raw_schema, name)).sql for name in pipeline.sources}
    refs: dict[str, str] = {}
    date_columns = {}
    # A load can be checked even if no model reads it.
    sources = {f"{pipeline.raw_schema}.{name}": view for name, view in raw.items()}
    for node in graph.nodes.values():
        for name in node.ref_names if node.table else ():
            place = workspace.place(node.location) if node.is_ours else node.location
            if str(node.location) in followed:
                place = Location(workspace.followed_schema(place.schema), place.table)
            (sources if node.kind == "source" else refs)[name] = place.sql
            if node.date_column:
                date_columns[name] = node.date_column
    loads = {name: f"(select * from {view} where {between(DATE_COLUMN, day, day)})" for name, view in raw.items()}
    return Subject(day=day, vars=variables, refs=refs, sources=sources, loads=loads, date_columns=date_columns)
