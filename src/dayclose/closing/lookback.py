"""Tests what models say of their lookback, by building the date with all history too."""

import logging
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from dayclose.errors import Refused
from dayclose.phases.build import build
from dayclose.phases.common import finished_build, recorded
from dayclose.plan.build import BuildOptions
from dayclose.plan.graph import Graph
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.comparison import Rows, fingerprint
from dayclose.warehouse.database import Database, now
from dayclose.warehouse.runs import Request, Run
from dayclose.warehouse.shapes import describe
from dayclose.warehouse.versions import between
from dayclose.warehouse.workspace import Workspace

log = logging.getLogger(__name__)


def build_and_verify(db: Database, pipeline: Pipeline, day: date, request: Request, options: BuildOptions) -> None:
    started = now(db)
    run = build(db, pipeline, day, request, replace(options, ignore_lookback=True))
    _, with_history = _fingerprints(db, pipeline, run, started)
    build(db, pipeline, day, request, options)
    with recorded(db, run, "build"):
        graph, as_declared = _fingerprints(db, pipeline, run, started)
        for key, prints in as_declared.items():
            if differing := [name for name in prints if prints[name] != with_history[key].get(name)]:
                upstream = (graph.nodes[each] for each in graph.with_ancestors([key]))
                suspects = sorted(node.name for node in upstream if node.lookback_days is not None)
                raise Refused(
                    f"{run}: {graph.nodes[key].name} differs when built with all earlier dates "
                    f"({', '.join(filter(None, differing)) or 'in how its values combine'}). "
                    f"Raise or remove lookback_days of {' or '.join(suspects)}"
                )
    log.info("%s: %s tables are the same with all earlier dates", run, len(as_declared))


def _fingerprints(db: Database, pipeline: Pipeline, run: Run, started: datetime) -> tuple[Graph, dict[str, Any]]:
    built, plan = finished_build(db, pipeline, run)
    graph, workspace = plan.graph, Workspace(built.attempt, plan.publish_schema)
    affected = graph.with_descendants(key for key, node in graph.nodes.items() if node.lookback_days is not None)
    nodes = {workspace.place_of(node): node for key, node in graph.nodes.items() if key in affected and node.is_kept}
    shapes = describe(db, nodes)
    prints = {}
    for place, shape in shapes.items():
        node, day = nodes[place], run.business_date
        condition = between(node.date_column, day, day) if node.date_column else "true"
        rows = Rows(f"select * from {place.sql} where {condition}", shape.columns)
        prints[node.id] = fingerprint(db, rows, started)
    return graph, prints
