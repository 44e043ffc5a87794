"""Plans a build attempt, takes a workspace for it, and brings that to the state from which dbt starts."""

import os
from dataclasses import replace
from datetime import date

from dayclose.dbt import lineage
from dayclose.dbt.project import Project
from dayclose.errors import ConfigError, Refused
from dayclose.phases.build import choice
from dayclose.phases.build.choice import Earlier
from dayclose.phases.build.starting_state import StartingState
from dayclose.phases.common import require_published_upstreams, require_settled_past
from dayclose.plan.build import BuildOptions, Plan, is_refreshed
from dayclose.plan.graph import Graph, Location, Node
from dayclose.plan.reuse import Work, built_from_outside, work_to_do
from dayclose.plan.windows import ALL, reads_the_past, windows
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, dates, following, runs, versions
from dayclose.warehouse.catalog.objects import function_code
from dayclose.warehouse.database import Database
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import digest
from dayclose.warehouse.workspace import inputs, opening
from dayclose.warehouse.workspace.inventory import Built
from dayclose.warehouse.workspace.published import PublishedState
from dayclose.warehouse.workspace.restoring import Restoration


class Preparation:
    def __init__(
        self, db: Database, pipeline: Pipeline, run: Run, attempt: int, project: Project, options: BuildOptions
    ) -> None:
        self.db, self.pipeline, self.run, self.attempt, self.options = db, pipeline, run, attempt, options
        self.project, self.day = project, run.business_date
        self.graph = self._without_others_relations(project.graph)
        self.loads = runs.loads_of(db, run.id)
        if missing := [source for source in pipeline.sources if source not in self.loads]:
            raise ConfigError(f"{run}: {', '.join(missing)} has not been loaded; run the date, or its ingest phase")
        self.asked = project.asked_for(options)
        if run.state == "test":
            self.asked = {key for key in self.asked or self.graph.nodes if self.graph.nodes[key].is_test}
        self.inputs = [Location(pipeline.raw_schema, source) for source in pipeline.sources]
        self.followed = following.followed_tables(db, pipeline.name, self.graph)
        require_published_upstreams(db, pipeline, self.day, self.followed)
        if reads_the_past(self.graph):
            require_settled_past(db, pipeline, self.day)

    def _without_others_relations(self, graph: Graph) -> Graph:
        """Where two pipelines split a project, what one only needs stays private if the other publishes it."""
        needed = [node.location for node in graph.nodes.values() if node.published and node.is_only_needed]
        others = {
            each for each, owner in versions.publishers_of(self.db, needed).items() if owner != self.pipeline.name
        }
        return Graph(
            {
                key: replace(node, published=False) if node.published and node.location in others else node
                for key, node in graph.nodes.items()
            }
        )

    def open_workspace(self) -> None:
        db, run = self.db, self.run
        earlier = attempts.last_build(db, run.id, planned=True)
        self.workspace, previous = opening.take_workspace(db, run, self.attempt)
        with opening.filling(db, run, self.workspace, self.attempt, self.followed.values()):
            self._read_the_past()
            is_own = previous is not None and previous.run == run.id
            self.resumes = bool(is_own and earlier and earlier.plan and earlier.plan.basis == self.plan.basis)
            opening.open_schemas(db, self.workspace, self._schemas(), resumes=self.resumes)
            self._show_inputs()
            if self.resumes and earlier and earlier.plan:
                self._restore(choice.earlier_attempt(db, earlier.attempt, self.plan), resumed=earlier.plan)
            else:
                self._restore(self._published_build(), resumed=None)
            attempts.record_plan(db, self.attempt, self.plan)
            attempts.record_results(db, self.attempt, self.reused)
            attempts.record_effects(db, self.attempt, self.standing_effects)

    def start_of(self, *nodes: str) -> date:
        """The first date that the workspace has of a source or a dated model."""
        count = max((self.windows.get(node, ALL) for node in nodes), default=0)
        return dates.window_start(self.db, self.pipeline.name, self.day, count)

    @property
    def outside_sources(self) -> list[Node]:
        return [node for node in self.graph.nodes.values() if not node.is_ours and node.location not in self.followed]

    @property
    def outside_refusal(self) -> str | None:
        """Why the date may not be built from outside tables, if it may not."""
        # Unless nothing builds on it, even a first close would put today's rows under the dates that follow.
        is_in_the_past = not self.is_latest and (self.is_published or self.plan.ordered)
        if self.options.reread_outside or not is_in_the_past:
            return None
        return (
            f"An outside table shows today's rows, not those of {self.day}, so what was published of that date would "
            "be lost. To leave it as it is, rebuild only what does not read one, with --select. To build it from "
            "today's rows anyway, add --reread-outside"
        )

    def _read_the_past(self) -> None:
        db, pipeline = self.db, self.pipeline
        latest = dates.publication_before(db, pipeline.name)
        self.is_latest = not latest or latest.business_date <= self.day
        self.current = next(reversed(dates.publications_of(db, pipeline.name, self.day)), None)
        self.is_published = self.current is not None
        self.parent = dates.publication_before(db, pipeline.name, self.day)
        self.past = PublishedState(db, self.run)
        self.objects_before = versions.objects_of(db, self.parent.id if self.parent else None)
        self.objects_today = versions.objects_of(db, latest.id if latest else None)
        self.followed_rows = inputs.followed_rows(db, self.run, self.followed)
        self.upstream_publications = {name: dates.last_change_before(db, name) for name in set(self.followed.values())}
        self.plan = self._make_plan()

    def _make_plan(self) -> Plan:
        db, pipeline, options, graph = self.db, self.pipeline, self.options, self.graph
        if ordered := reads_the_past(graph):
            require_settled_past(db, pipeline, self.day)
        remembering = [node for node in graph.nodes.values() if node.carries_state or node.date_column]
        refreshed = [node.id for node in remembering if is_refreshed(node, options, self.asked)]
        from_scratch = [node.id for node in remembering if node.id in refreshed or self.past.starts_from_scratch(node)]
        owns_past = [
            node.id
            for node in remembering
            if node.date_column and (node.id in from_scratch or self.past.changes_its_date_column(node))
        ]
        self.windows = windows(graph, graph.nodes if options.ignore_lookback else from_scratch)
        loads = {source: self.loads[source].id for source in pipeline.sources}
        last_change = dates.last_change_before(db, pipeline.name, self.day)
        followed = {str(location): table.token for location, table in self.followed_rows.items()}
        past = last_change if ordered or refreshed else None
        facts = (graph.to_json(), self.project.dbt.vars, loads, past, refreshed, from_scratch, followed)
        settings = (options.ignore_lookback, options.reread_outside)
        return Plan(
            graph=graph,
            publish_schema=pipeline.publish.schema_name,
            vars=self.project.dbt.vars,
            loads=loads,
            ordered=ordered,
            parent=self.parent.origin if self.parent else None,
            past=last_change,
            basis=digest(pipeline.release, os.getenv("DAYCLOSE_IMAGE"), facts, settings, length=16),
            from_scratch=from_scratch,
            refreshed=refreshed,
            options=options,
            owns_past=owns_past,
            holds_all_dates=[
                node.id
                for node in remembering
                if node.date_column and node.carries_state and self.start_of(node.id) == date.min
            ],
            fingerprints=self._fingerprints(),
            followed=followed,
            schedule=pipeline.schedule.model_dump(mode="json", exclude={"deadline"}) if pipeline.schedule else None,
        )

    def _fingerprints(self) -> dict[str, str]:
        resources = lineage.resources(self.project.manifest)
        own = {function.location for function in self.objects_today.functions.values()}
        functions = function_code(self.db, without=own)
        found = self.project.code.fingerprints({key: resources[key] for key in self.graph.nodes}, functions)
        clock = (self.pipeline.calendar.end_of(self.day), self.parent and self.parent.business_date)
        for node in self.graph.nodes.values():
            if node.is_microbatch or node.kind == "snapshot":
                found[node.id] = digest(found[node.id], clock if node.is_microbatch else clock[0], length=12)
            elif node.load:
                found[node.id] = digest(found[node.id], self.pipeline.sources[node.load].column_types, length=12)
        return found

    def _schemas(self) -> set[str]:
        """The official schemas that have a counterpart in the workspace."""
        used = {node.schema for node in self.graph.nodes.values() if node.schema and node.is_ours}
        carried = {location.schema for location, version in self.past.through.items() if version.materialized}
        known = {*self.objects_before.schemas, *self.objects_today.schemas, *(each.schema for each in self.inputs)}
        return used | carried | known | {self.pipeline.publish.schema_name}

    def _show_inputs(self) -> None:
        for source, location in zip(self.pipeline.sources, self.inputs, strict=True):
            start = self.start_of(*(node.id for node in self.graph.nodes.values() if node.load == source))
            load, written = self.loads[source], self.past.written.get(location)
            rows = inputs.source_rows(self.db, self.pipeline, self.run, load, start, written)
            inputs.show(self.db, self.workspace.place(location), rows)
        if not self.resumes:
            published = [self.past.latest[each] for each in self.inputs if each in self.past.latest]
            inputs.seed_grants(
                self.db, self.workspace, {each.location: self.past.grants_today(each) for each in published}
            )
        inputs.show_followed(self.db, self.workspace, self.followed_rows)

    def _published_build(self) -> Earlier:
        """A rerun of the latest date builds everything, unless it is asked for less. Others keep what they can."""
        is_partial = self.asked and not any(load.table_name for load in self.loads.values())
        keeps_the_unchanged = self.run.kind == "restate" or not self.is_latest
        if self.options.ignore_lookback or not (is_partial or keeps_the_unchanged):
            return Earlier()
        earlier = choice.published_build(
            self.past, self.run, self.plan, self.loads, self.windows, self.pipeline.release
        )
        if self.asked:
            return earlier
        edited = {key for key, found in self.plan.fingerprints.items() if earlier.fingerprints.get(key) != found}
        return replace(earlier, changed={*earlier.changed, *edited})

    def _restore(self, earlier: Earlier, resumed: Plan | None) -> None:
        """Whatever turns out not to be restorable is built instead, which can reach further."""
        lost: set[str] = set()
        state = StartingState(
            plan=self.plan,
            past=self.past,
            workspace=self.workspace,
            inputs=self.inputs,
            start_of=self.start_of,
            objects_before=self.objects_before,
            objects_of_the_date=versions.objects_of(self.db, self.current.id if self.current else None),
            objects_today=self.objects_today,
            snapshots_that_go_on=self._snapshots_that_go_on(),
        )
        while True:
            work = work_to_do(
                self.graph,
                standing=earlier.results.keys() - lost,
                changed={*earlier.changed, *self.asked},
                effects=earlier.effects,
                reset=earlier.reset,
            )
            standing = [node for node in self.graph.nodes.values() if node.builds_table and node.id not in work.chosen]
            kept = {} if resumed else {node.id: self.past.to_keep(node, self.start_of(node.id)) for node in standing}
            if missing := {key for key, wanted in kept.items() if not wanted}:
                lost |= missing
                continue
            self._refuse_what_cannot_be_built(work)
            own_date = state.from_its_own_date(work, keeps_any=bool(earlier.results), resumed=resumed)
            self.target = state.target(work, kept, own_date, standing if resumed else None)
            self.found = Restoration(self.db, self.workspace, self.target).run()
            if not (missing := {node.id for node in standing if not _is_usable(self.found.get(node.location))}):
                break
            lost |= missing
        self.chosen = work.chosen
        self.reused = [result for key, result in earlier.results.items() if key not in work.chosen]
        self.standing_effects = {each for each in earlier.effects if each.node in self.graph.nodes.keys() - work.chosen}
        published = (set(resumed.kept) if resumed else {result.node for result in self.reused}) - work.chosen
        reached = self.graph.with_descendants(work.chosen)
        old = resumed.fingerprints if resumed else earlier.fingerprints
        fingerprints = {
            key: found if key in reached or not (self.asked and earlier.results) else old.get(key, "")
            for key, found in self.plan.fingerprints.items()
        }
        self.plan = replace(self.plan, kept=sorted(published), fingerprints=fingerprints, kept_objects=sorted(own_date))

    def _snapshots_that_go_on(self) -> set[str]:
        """What an outside table showed at the first run of the latest date is only in what that run published."""
        if not (self.is_latest and self.current and self.current.parent in (None, self.plan.parent)):
            return set()
        from_outside = self.graph.with_descendants(node.id for node in self.outside_sources)
        return {key for key in from_outside if self.graph.nodes[key].kind == "snapshot"}

    def _refuse_what_cannot_be_built(self, work: Work) -> None:
        nodes = self.graph.nodes
        unloaded = {node.id: node.load for node in nodes.values() if node.load and self.loads[node.load].is_missing}
        for key, source in unloaded.items():
            if readers := sorted(nodes[each].name for each in self.graph.with_descendants([key]) & work.chosen):
                raise Refused(
                    f"{self.run}: {', '.join(readers[:5])} would be built from {source}, of which the date has "
                    f"no load. Load it with: dayclose run {self.pipeline.shown_path} --date {self.day} --kept"
                )
        if not self.outside_refusal:
            return
        frozen = [
            node.id
            for node in nodes.values()
            if node.builds_table and node.location in self.past.through and self.past.through[node.location].archive
        ]
        readers_of = built_from_outside(self.graph, [node.id for node in self.outside_sources], frozen)
        lines = [
            f"{nodes[key].name} would be built from " + ", ".join(sorted(str(nodes[each].location) for each in sources))
            for key, sources in readers_of.items()
            if key in work.chosen
        ]
        if lines:
            raise Refused(f"{self.run}: {'; '.join(lines)}. {self.outside_refusal}")


def _is_usable(built: Built | None) -> bool:
    return built is not None and built.relation.is_populated
