"""Takes over a team's existing tables as their first version."""

import logging
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from dayclose.closing.sequence import open_warehouse
from dayclose.dbt.project import parsed_offline
from dayclose.errors import ConfigError
from dayclose.plan.graph import Location, Node
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import adoption, dates, runs, versions
from dayclose.warehouse.catalog.objects import names_in
from dayclose.warehouse.catalog.relations import describe
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.loads import DATE_COLUMN
from dayclose.warehouse.publishing.context import RelationToPublish
from dayclose.warehouse.publishing.publisher import Publisher
from dayclose.warehouse.runs import Request
from dayclose.warehouse.shapes import Objects, Shape
from dayclose.warehouse.versions import HOOK_MADE

log = logging.getLogger(__name__)


def adopt(pipeline: Pipeline, day: date, request: Request, also: Collection[str] = ()) -> None:
    """`also` names tables and sequences that hooks keep, where the hooks' code does not show them."""
    with parsed_offline(pipeline, day) as project:
        graph, hook_code = project.graph, project.code.hook_code
    # A table that is neither published nor built on is made anew by the first close.
    nodes = {node.location: node for node in graph.nodes.values() if node.published or node.carries_state}
    for name in pipeline.sources:
        raw = Node(id=name, name=name, kind="source", published=True, date_column=DATE_COLUMN)
        nodes[Location(pipeline.raw_schema, name)] = raw
    schemas = {
        pipeline.publish.schema_name,
        *(node.schema for node in graph.nodes.values() if node.schema and node.is_ours),
    }
    with open_warehouse(pipeline) as db, locked(db, pipeline.name, day), locked(db, pipeline.name):
        latest = dates.publication_before(db, pipeline.name)
        if latest and latest.business_date != day:
            raise ConfigError(f"{pipeline.name} has published {latest.business_date}; adopt as of that date")
        known = versions.objects_of(db, latest.id if latest else None)
        others = adoption.made_by_hooks(db, hook_code, schemas) | _named(db, pipeline, also)
        candidates = (nodes.keys() | others) - _already_ours(db, pipeline, nodes, known)
        claimed = versions.publishers_of(
            db, [each for each in candidates if each in nodes and nodes[each].is_only_needed]
        )
        found = describe(db, candidates - claimed.keys())
        if not found:
            raise ConfigError(f"{pipeline.name}: none of its tables exists outside dayclose; there is nothing to adopt")
        relations = {location: each for location, each in sorted(found.items()) if each.shape.kind != "sequence"}
        adopted = adoption.Adopted(db, {*found, *others}, known, {*nodes, *versions.last_written(db, pipeline.name)})
        items = []
        for location, relation in relations.items():
            node = nodes.get(location)
            adoption.require_adoptable(db, location, relation, node.date_column if node else None, day)
            items.append(_to_publish(pipeline, location, adopted.shape(relation.shape), node))
        versions.require_unclaimed(db, pipeline.name, [item.location for item in items if item.official])
        for item in items:
            if item.official and item.shape.has_rows:
                adoption.leave_only_rows_and_keys(db, item.location, relations[item.location].shape)

        run = runs.open_run(db, pipeline, day, replace(request, kind="adopt"))
        publisher = Publisher(db, run, items, Objects(adopted.objects.schemas))
        objects = versions.store_objects(db, pipeline.name, adopted.objects)
        publication = dates.record_publication(
            db, run, gate=None, ordered=False, parent=None, waived=False, objects=objects
        )
        publisher.write(publication, Objects())
        publisher.reveal()
    log.info("%s: adopted %s", run, ", ".join(map(str, sorted({*found, *others}))))


def _named(db: Database, pipeline: Pipeline, names: Collection[str]) -> set[Location]:
    wanted = {Location(*name.partition(".")[::2]) for name in names}
    if missing := wanted - names_in(db, {each.schema for each in wanted}):
        raise ConfigError(f"{pipeline.name}: --with: there is no {min(missing)}; write SCHEMA.NAME, with no quotes")
    return wanted


def _already_ours(db: Database, pipeline: Pipeline, nodes: dict[Location, Node], known: Objects) -> set[Location]:
    private = {
        each for each in versions.last_written(db, pipeline.name) if each not in nodes or not nodes[each].published
    }
    return versions.official_tables(db, pipeline.name) | private | known.sequences.keys()


def _to_publish(pipeline: Pipeline, location: Location, shape: Shape, node: Node | None) -> RelationToPublish:
    """A view stays as it is until the first close, which knows what becomes of it."""
    is_a_table = shape.kind == "table"
    official = node.published if node else not pipeline.publish.select
    return RelationToPublish(
        location=location,
        shape=shape
        if is_a_table
        else replace(shape, kind="view", options=shape.options if shape.kind == "view" else [], indexes={}),
        official=official,
        materialized=node.materialized if node else HOOK_MADE,
        rows=f"select * from {location.sql}" if is_a_table and not official else None,
        date_column=node.date_column if node and is_a_table else None,
        first_date=date.min,
        is_adopted=True,
    )
