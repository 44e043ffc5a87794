"""Takes over a team's existing tables as their first version."""

import logging
from dataclasses import replace
from datetime import date

from dayclose.closing.sequence import open_warehouse
from dayclose.dbt.project import read_graph
from dayclose.errors import ConfigError
from dayclose.plan.graph import Node
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import dates, runs, versions
from dayclose.warehouse.adoption import replace_views_with_tables, require_adoptable
from dayclose.warehouse.database import execute_all, locked
from dayclose.warehouse.publisher import Offer, Publisher
from dayclose.warehouse.runs import Request
from dayclose.warehouse.shapes import Location, describe
from dayclose.warehouse.state import DATE_COLUMN
from dayclose.warehouse.workspace import official_location

log = logging.getLogger(__name__)


def adopt(pipeline: Pipeline, day: date, request: Request) -> None:
    nodes = {official_location(node): node for node in read_graph(pipeline, day).nodes.values() if node.is_kept}
    for name in pipeline.sources:
        raw = Node(id=name, name=name, kind="source", published=True, date_column=DATE_COLUMN)
        nodes[Location(pipeline.raw_schema, name)] = raw
    with open_warehouse(pipeline) as db, locked(db, pipeline.name, day), locked(db, pipeline.name):
        latest = dates.publication_before(db, pipeline.name)
        if latest and latest.business_date != day:
            raise ConfigError(f"{pipeline.name} has published {latest.business_date}; adopt as of that date")
        kept = versions.last_written(db, pipeline.name)
        private = {location for location, node in nodes.items() if location in kept and not node.published}
        ours = versions.official_tables(db, pipeline.name) | private
        shapes = describe(db, nodes.keys() - ours)
        if not shapes:
            raise ConfigError(f"{pipeline.name}: none of its tables exists outside dayclose; there is nothing to adopt")
        for location, shape in shapes.items():
            require_adoptable(db, location, shape, nodes[location].date_column, day)
        replace_views_with_tables(db, {location: shape for location, shape in shapes.items() if shape.kind != "table"})

        run = runs.open_run(db, pipeline, day, replace(request, kind="adopt"))
        publication = dates.record_publication(db, run, gate=None, ordered=False, parent=None, waived=False)
        offers = [
            Offer(
                location=location,
                source=location,
                # The team's own grants are not dbt's to withdraw.
                shape=replace(shape, kind="table", grants=[]),
                official=nodes[location].published,
                materialized=nodes[location].materialized,
                date_column=nodes[location].date_column,
                first_date=date.min if nodes[location].date_column else day,
            )
            for location, shape in sorted(shapes.items())
        ]
        publisher = Publisher(db, run, offers)
        publisher.write(publication)
        execute_all(db, (grant for each in offers if each.official for grant in publisher.grants(each, each.location)))
    log.info("%s: adopted %s", run, ", ".join(str(offer.location) for offer in offers))
