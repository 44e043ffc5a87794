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
from dayclose.warehouse.comparison import fingerprint
from dayclose.warehouse.database import Database, now
from dayclose.warehouse.runs import Request, Run
from dayclose.warehouse.workspace import leases, quarantine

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
    built, plan, _ = finished_build(db, pipeline, run)
    graph, workspace = plan.graph, leases.workspace_of(db, built.attempt)
    assert workspace
    affected = graph.with_descendants(key for key, node in graph.nodes.items() if node.lookback_days is not None)
    tables = quarantine.built_tables(db, run.id, run.business_date, workspace)
    compared = [graph.nodes[key] for key in graph.nodes if key in affected]
    return graph, {
        node.id: fingerprint(db, tables[node.location][1], started)
        for node in compared
        if (node.published or node.carries_state)
        and node.location in tables
        and tables[node.location][0].shape.has_rows
    }
