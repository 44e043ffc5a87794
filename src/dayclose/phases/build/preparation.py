"""Decides what a build attempt runs and what stands, and lays out its workspace accordingly."""

import os
from dataclasses import replace
from datetime import date

from dayclose.dbt.project import Project
from dayclose.errors import ConfigError
from dayclose.phases.common import require_settled_past
from dayclose.plan.build import SOUND, BuildOptions, Plan, is_refreshed, nodes_to_run
from dayclose.plan.windows import ALL, reads_the_past, windows
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, dates, runs, versions
from dayclose.warehouse.attempts import NodeResult
from dayclose.warehouse.database import Database
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, digest
from dayclose.warehouse.state import Past
from dayclose.warehouse.versions import Version
from dayclose.warehouse.workspace import Workspace, create_view, drop_relations, official_location


class Preparation:
    def __init__(
        self, db: Database, pipeline: Pipeline, run: Run, workspace: Workspace, project: Project, options: BuildOptions
    ) -> None:
        self.db, self.pipeline, self.run, self.workspace, self.options = db, pipeline, run, workspace, options
        self.graph, self.day = project.graph, run.business_date
        self.loads = runs.loads_of(db, run.id)
        if missing := [source for source in pipeline.sources if source not in self.loads]:
            raise ConfigError(f"{run}: {', '.join(missing)} has not been loaded; run the date, or its ingest phase")

        self.asked = project.asked_for(options)
        if run.state == "test":
            self.asked = {key for key in self.asked or self.graph.nodes if self.graph.nodes[key].is_test}
        self.plan = self._make_plan(project)
        self.windows = windows(self.graph, self.graph.nodes if options.ignore_lookback else self.plan.from_scratch)

        self.restorable: dict[str, Version] = {}
        earlier = attempts.last_build(db, run.id, planned=True)
        same_basis = earlier and earlier.plan and earlier.plan.basis == self.plan.basis
        self.resumes = bool(same_basis) and workspace.exists(db)
        if earlier and self.resumes:
            standing = self._sound_results(earlier.attempt)
            changed = {key for key, node in self.graph.nodes.items() if node.is_run and key not in standing}
        else:
            standing, changed = self._published_results(), set()
        self.chosen = nodes_to_run(self.graph, standing=standing, changed=changed | self.asked)
        self.reused = [replace(result, reused=True) for key, result in standing.items() if key not in self.chosen]

    @property
    def total(self) -> int:
        return len(self.chosen) + len(self.reused)

    @property
    def schemas(self) -> set[str]:
        """The official schemas that have a counterpart in the workspace."""
        used = {node.schema for node in self.graph.nodes.values() if node.schema and node.is_ours}
        return used | {self.pipeline.publish.schema_name, *([self.pipeline.raw_schema] if self.loads else [])}

    def start_of(self, *nodes: str) -> date:
        """The first date that the workspace has of a source or a dated model."""
        count = max((self.windows.get(node, ALL) for node in nodes), default=0)
        return dates.window_start(self.db, self.pipeline.name, self.day, count)

    def fill_workspace(self) -> None:
        db, workspace = self.db, self.workspace
        tables = [node for node in self.graph.nodes.values() if node.builds_table]
        if self.resumes:
            drop_relations(db, (workspace.place_of(node) for node in tables if node.id in self.chosen))
        else:
            workspace.clear(db)
        workspace.secure(db, self.schemas)
        for source in self.pipeline.sources if not self.resumes else ():
            start = self.start_of(*(node.id for node in self.graph.nodes.values() if node.load == source))
            place = workspace.place(Location(self.pipeline.raw_schema, source))
            create_view(db, place, self.past.source_rows(source, self.loads[source], start))
        for node in tables:
            if node.id not in self.chosen and node.id in self.restorable:
                self.past.restore(node, self.restorable[node.id], workspace.place_of(node), self.start_of(node.id))
            elif node.id in self.chosen and node.carries_state and node.id not in self.plan.from_scratch:
                self.past.carry(node, workspace.place_of(node), self.start_of(node.id))
        attempts.record_plan(db, workspace.attempt, self.plan)
        attempts.record_results(db, workspace.attempt, self.reused)

    def _make_plan(self, project: Project) -> Plan:
        db, pipeline, options = self.db, self.pipeline, self.options
        # Read before anything else of the past, so that a publication meanwhile is noticed when publishing.
        last_change = dates.last_change_before(db, pipeline.name, self.day)
        if ordered := reads_the_past(self.graph):
            require_settled_past(db, pipeline, self.day)
        parent = dates.publication_before(db, pipeline.name, self.day)
        self.past = Past(db, pipeline, self.run)

        remembering = [node for node in self.graph.nodes.values() if node.carries_state or node.date_column]
        refreshed = [node.id for node in remembering if is_refreshed(node, options, self.asked)]
        from_scratch = [
            node.id
            for node in remembering
            if node.id in refreshed or (node.is_kept and self.past.starts_from_scratch(node))
        ]
        loads = {source: self.loads[source].id for source in pipeline.sources}
        past = last_change if ordered or refreshed else None
        facts = (self.graph.to_json(), project.dbt.vars, loads, past, refreshed, from_scratch)
        return Plan(
            graph=self.graph,
            publish_schema=pipeline.publish.schema_name,
            vars=project.dbt.vars,
            loads=loads,
            ordered=ordered,
            parent=parent.origin if parent and ordered else None,
            past=last_change,
            basis=digest(pipeline.release, os.getenv("DAYCLOSE_IMAGE"), facts, options.ignore_lookback, length=16),
            from_scratch=from_scratch,
            refreshed=refreshed,
            options=options,
        )

    def _sound_results(self, attempt: int) -> dict[str, NodeResult]:
        results = attempts.results_of(self.db, attempt).items()
        return {key: result for key, result in results if result.status in SOUND and key in self.graph.nodes}

    def _published_results(self) -> dict[str, NodeResult]:
        """What a partial build may take from the date's publication: nothing, unless loads and past are the same."""
        current = next(reversed(dates.publications_of(self.db, self.pipeline.name, self.day)), None)
        verdict = attempts.verdict_of(self.db, current.gate) if current and self.asked else None
        if not current or not verdict or current.pruned or current.waived:
            return {}
        if current.parent != self.plan.parent or any(load.table_name for load in self.loads.values()):
            return {}
        stored = versions.versions_at(self.db, self.pipeline.name, self.day, current.id)
        standing = {}
        for key, result in self._sound_results(verdict.build).items():
            node = self.graph.nodes[key]
            version = stored.get(official_location(node)) if node.is_kept and not node.is_test else None
            # Only a stateful dated model's table is the same thing as its published dates.
            if version and version.date_column == node.date_column and (node.carries_state or not node.date_column):
                self.restorable[key], standing[key] = version, result
        return standing
