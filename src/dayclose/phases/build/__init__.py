"""Builds the dbt project in a workspace, in one dbt process."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta

from dayclose.checks import validate_checks
from dayclose.dbt import lineage
from dayclose.dbt.connections import guarded_connections
from dayclose.dbt.execution import Outcome, Surroundings, execute, is_passing_fault
from dayclose.dbt.freshness import check_freshness
from dayclose.dbt.project import Project, parsed
from dayclose.dbt.session import OFFLINE
from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.phases.build.findings import KEEPS_DATES, Findings
from dayclose.phases.build.preparation import Preparation
from dayclose.phases.common import join_run, recorded
from dayclose.plan.build import SOUND, BuildOptions, is_refreshed
from dayclose.plan.views import published_whole
from dayclose.spec.pipeline import DATE_VARS, Pipeline
from dayclose.warehouse import attempts, runs, versions
from dayclose.warehouse.attempts import NodeResult
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.duties import as_duty
from dayclose.warehouse.names import NEUTRAL
from dayclose.warehouse.runs import Request, Run
from dayclose.warehouse.subject import subject_of
from dayclose.warehouse.workspace import dated, format_1, leases
from dayclose.warehouse.workspace.guard import Guard
from dayclose.warehouse.workspace.naming import WorkspaceNames
from dayclose.warehouse.workspace.views import Views

log = logging.getLogger(__name__)
node_log = logging.getLogger("dayclose.nodes")


def build(db: Database, pipeline: Pipeline, day: date, request: Request, options: BuildOptions) -> Run:
    if taken := options.vars.keys() & DATE_VARS:
        raise ConfigError(f"--vars: dayclose sets {', '.join(sorted(taken))} for each close")
    variables = pipeline.vars_for(day) | dict(options.vars)
    with as_duty(db, pipeline, "build") as (db, libpq):
        run = join_run(db, pipeline, day, request)
        # The attempt is opened first, so that no task mistakes an earlier attempt's results for this one's.
        attempt = attempts.open_attempt(db, pipeline, run, "build")
        with recorded(db, run, "build"), parsed(pipeline, libpq, variables) as project:
            validate_checks(pipeline, subject_of(pipeline, project.graph, NEUTRAL, day, variables))
            prepared = Preparation(db, pipeline, run, attempt, project, options)
            prepared.open_workspace()
            total, place = (
                len(prepared.chosen) + len(prepared.reused),
                prepared.workspace.schema_for(prepared.plan.publish_schema),
            )
            log.info("%s: building %s of %s nodes in %s", run, len(prepared.chosen), total, place)
            _build(db, run, project, prepared)
    return run


def _build(db: Database, run: Run, project: Project, prepared: Preparation) -> None:
    guard = _guard(prepared)
    views = _views(prepared, guard)
    contracts = {
        node.location: lineage.foreign_keys(project.manifest, key)
        for key, node in prepared.graph.nodes.items()
        if node.carries_state and node.location in prepared.target.relations
        if format_1.is_of_format_1(prepared.past, node.location)
        if not any(name.startswith("foreign key ") for name in prepared.found[node.location].shape.attached)
    }
    format_1.add_foreign_keys(db, guard.names, prepared.past, contracts)
    try:
        with guarded_connections(guard, project.code):
            freshness = check_freshness(project, _freshness_clocks(prepared))
            _run_dbt(project, prepared, guard, views)
    finally:
        if not db.closed:
            with locked(db, run.pipeline, run.business_date), leases.holding(db, run, prepared.workspace):
                attempts.require_newest_attempt(db, run, prepared.attempt)
                leases.require_holder(db, run, prepared.workspace, prepared.attempt)
                leases.end_connections(db, prepared.workspace)
    _require_sound_results(db, run, prepared)
    if prepared.options.warn_error:
        freshness = [replace(each, status="fail") if each.status == "warn" else each for each in freshness]
    with locked(db, run.pipeline, run.business_date), leases.holding(db, run, prepared.workspace):
        attempts.require_newest_attempt(db, run, prepared.attempt)
        leases.require_holder(db, run, prepared.workspace, prepared.attempt)
        attempts.record_build(db, prepared.attempt, Findings(prepared, guard, views).facts(freshness))


def preview(db: Database, pipeline: Pipeline, day: date, options: BuildOptions) -> str:
    """What the options reach, in words."""
    with parsed(pipeline, OFFLINE, pipeline.vars_for(day) | dict(options.vars)) as project:
        asked = project.asked_for(options)
    reached = project.graph.with_descendants(asked or project.graph.nodes)
    rebuilt = [node for key, node in project.graph.nodes.items() if key in reached and node.builds_table]
    refreshed = [node for node in rebuilt if is_refreshed(node, options, asked)]
    lines, written = [], versions.last_written(db, pipeline.name)
    if refreshed:
        names = ", ".join(node.name for node in refreshed)
        lines.append(f"From scratch, replacing what they carried ({len(refreshed)}): {names}")
    for version in (written[node.location] for node in refreshed if node.location in written):
        if version.date_column and (counts := dated.dates_removed(db, version, "", {}, day)):
            lines.append(
                f"{version.location} has its earlier dates replaced: {dated.describe_dates(counts)}. If any would be "
                f"left with no rows, the check {KEEPS_DATES} holds the refresh back and names them."
            )
    return "\n".join([*lines, f"Rebuilt ({len(rebuilt)}): {', '.join(node.name for node in rebuilt)}"])


def _guard(prepared: Preparation) -> Guard:
    db, graph, past = prepared.db, prepared.graph, prepared.past
    nodes = {node.location for node in graph.nodes.values() if node.builds_table}
    published = {location for location, version in past.latest.items() if version.materialized and version.official}
    objects = [prepared.objects_before, prepared.objects_today, prepared.target.objects]
    others = {
        *(location for each in objects for location in each.sequences),
        *(function.location for each in objects for function in each.functions.values()),
    }
    own = {*nodes, *published, *prepared.found, *prepared.target.relations, *others, *prepared.inputs}
    replaced = [
        location for location, wanted in prepared.target.relations.items() if wanted.is_replaced and wanted.rows
    ]
    return Guard(
        run=prepared.run,
        attempt=prepared.attempt,
        names=WorkspaceNames(db, prepared.workspace, own, prepared.followed),
        graph=graph,
        official=nodes | published,
        loaded=prepared.inputs,
        outside_refusal=prepared.outside_refusal,
        stamped={built.rows_oid for built in prepared.found.values()},
        yesterdays={prepared.found[location].rows_oid for location in replaced if location in prepared.found},
        has_functions=bool(prepared.target.objects.functions),
    )


def _views(prepared: Preparation, guard: Guard) -> Views:
    nodes = prepared.graph.nodes
    views = Views(
        db=prepared.db,
        guard=guard,
        graph=prepared.graph,
        past=prepared.past,
        whole_tables={nodes[key].location for key in published_whole(prepared.graph, prepared.windows)},
        publishes_hook_relations=not prepared.pipeline.publish.select,
    )
    for node in nodes.values():
        if node.builds_table and node.id not in prepared.chosen:
            views.note_standing(node.location, prepared.found[node.location])
    return views


def _freshness_clocks(prepared: Preparation) -> dict[str, datetime | None]:
    """The sources that this build reads. What has a past is judged at the end of the business date."""
    graph, end = prepared.graph, prepared.pipeline.calendar.end_of(prepared.day)
    built_here = graph.nodes.keys() - set(prepared.plan.kept)
    read = graph.with_ancestors(key for key in built_here if graph.nodes[key].is_run)
    outside = {node.id for node in prepared.outside_sources}
    return {
        node.id: None if node.id in outside else end
        for node in graph.nodes.values()
        if node.kind == "source" and not node.parents and node.id in read
        if not (node.id in outside and prepared.outside_refusal)
    }


def _run_dbt(project: Project, prepared: Preparation, guard: Guard, views: Views) -> None:
    db, graph, calendar = prepared.db, prepared.graph, prepared.pipeline.calendar
    waivers = runs.waived_names(db, prepared.run, prepared.plan.basis)
    waived = {key for key, node in graph.nodes.items() if node.kind == "test" and node.name in waivers}

    def report(outcome: Outcome) -> None:
        result = NodeResult(**vars(outcome))
        if result.status == "warn" and result.node in waived:
            result = replace(result, status="waived")
        elif result.status == "warn" and prepared.options.warn_error:
            result = replace(result, status="fail")
        with guard.names.lock:
            attempts.record_results(db, prepared.attempt, [result])
        seconds = (outcome.finished_at - outcome.started_at).total_seconds()
        detail = "" if result.status in ("success", "pass", "skipped") else f": {result.message}"
        node_log.info("  %-7s %s (%.2f s)%s", result.status, graph.nodes[result.node].name, seconds, detail)

    def after_model(key: str, run_sql: Callable[[str], None]) -> None:
        node = graph.nodes[key]
        if node.builds_table and node.materialized not in ("table", "incremental", "seed", "snapshot"):
            views.settle(node.location, run_sql)

    from_outside = graph.with_descendants(node.id for node in prepared.outside_sources)
    parent = prepared.parent
    project.log_every_table()
    project.configure(prepared.plan.refreshed, full_refresh=True)
    if prepared.options.full_refresh:
        # Only then does dbt give a materialized view its new SQL.
        asked = [graph.nodes[key] for key in prepared.asked or graph.nodes if key in graph.nodes]
        views_asked = [node for node in asked if node.materialized == "materialized_view" and node.full_refresh is None]
        project.configure([node.id for node in views_asked], full_refresh=True)
    project.configure(waived, severity="warn")
    surroundings = Surroundings(
        guard=guard,
        standing={result.node: result.status for result in prepared.reused},
        now=calendar.end_of(prepared.day),
        since=calendar.end_of(parent.business_date) + timedelta(microseconds=1) if parent else None,
        clocked_snapshots={key for key, node in graph.nodes.items() if node.kind == "snapshot"} - from_outside,
        after_model=after_model,
        report=report,
    )
    execute(project, prepared.chosen, prepared.options, surroundings)


def _require_sound_results(db: Database, run: Run, prepared: Preparation) -> None:
    results = attempts.results_of(db, prepared.attempt)
    nodes = prepared.plan.graph.nodes
    failed = [result for result in results.values() if result.status in ("fail", "error")]
    if failed:
        error = PassingFault if any(is_passing_fault(result.message) for result in failed) else Refused
        lines = [f"{nodes[each.node].kind} {nodes[each.node].name}: {each.message}" for each in failed]
        raise error(f"{run} is quarantined; readers keep what they had. " + "\n".join(lines))
    if missing := [
        nodes[key].name for key in prepared.chosen if key not in results or results[key].status not in SOUND
    ]:
        raise PassingFault(f"{run}: dbt gave no result for {', '.join(sorted(missing))}")
