"""Builds the dbt project in the run's workspace, in one dbt process."""

import logging
from dataclasses import replace
from datetime import date

from dayclose.checks import validate_checks
from dayclose.connections import get_connection
from dayclose.dbt.execution import Outcome, execute, is_passing_fault
from dayclose.dbt.project import Project, parsed
from dayclose.dbt.session import OFFLINE
from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.phases.build.preparation import Preparation
from dayclose.phases.common import join_run, recorded
from dayclose.plan.build import SOUND, BuildOptions, is_refreshed
from dayclose.spec.pipeline import DATE_VARS, Pipeline
from dayclose.warehouse import attempts, runs
from dayclose.warehouse.attempts import NodeResult
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.runs import Request, Run
from dayclose.warehouse.shapes import describe
from dayclose.warehouse.subject import subject_of
from dayclose.warehouse.workspace import Workspace, freeze

log = logging.getLogger(__name__)
node_log = logging.getLogger("dayclose.nodes")


def build(db: Database, pipeline: Pipeline, day: date, request: Request, options: BuildOptions) -> Run:
    if taken := options.vars.keys() & DATE_VARS:
        raise ConfigError(f"--vars: dayclose sets {', '.join(sorted(taken))} for each close")
    run = join_run(db, pipeline, day, request)
    # The attempt is opened first, so that no task mistakes an earlier attempt's results for this one's.
    workspace = Workspace(attempts.open_attempt(db, pipeline, run, "build"), pipeline.publish.schema_name)
    libpq = get_connection(pipeline.warehouse).libpq() | {"dbname": db.info.dbname, "user": db.info.user}
    variables = pipeline.vars_for(day) | dict(options.vars)
    with (
        recorded(db, run, "build"),
        parsed(pipeline, {"host": db.info.host, **libpq}, workspace.name, variables) as project,
    ):
        validate_checks(pipeline, subject_of(pipeline, project.graph, workspace, day, variables))
        with locked(db, pipeline.name, day):
            attempts.require_newest_attempt(db, run, workspace.attempt)
            prepared = Preparation(db, pipeline, run, workspace, project, options)
            prepared.fill_workspace()
        log.info("%s: building %s of %s nodes in %s", run, len(prepared.chosen), prepared.total, workspace.name)
        try:
            _run_dbt(db, run, project, prepared)
        finally:
            if not db.closed:
                workspace.stop_queries(db)
                with locked(db, pipeline.name, day):
                    attempts.require_newest_attempt(db, run, workspace.attempt)
                    schema_readers = workspace.secure(db, prepared.schemas)
        _require_sound_results(db, run, prepared)
        tableless = _settle_tables(db, run, prepared)
        let_in = {schema: roles for schema, roles in schema_readers.items() if roles}
        attempts.record_build(db, workspace.attempt, let_in, tableless)
    return run


def preview(pipeline: Pipeline, day: date, options: BuildOptions) -> str:
    """What the options reach, in words."""
    with parsed(
        pipeline, OFFLINE, pipeline.publish.schema_name, pipeline.vars_for(day) | dict(options.vars)
    ) as project:
        asked = project.asked_for(options)
    reached = project.graph.with_descendants(asked or project.graph.nodes)
    rebuilt = [node for key, node in project.graph.nodes.items() if key in reached and node.builds_table]
    refreshed = [node.name for node in rebuilt if is_refreshed(node, options, asked)]
    lines = [f"From scratch, replacing what they carried ({len(refreshed)}): {', '.join(refreshed)}"] * bool(refreshed)
    return "\n".join([*lines, f"Rebuilt ({len(rebuilt)}): {', '.join(node.name for node in rebuilt)}"])


def _run_dbt(db: Database, run: Run, project: Project, prepared: Preparation) -> None:
    graph, attempt = project.graph, prepared.workspace.attempt
    waivers = runs.waived_names(db, run, prepared.plan.basis)
    waived = {key for key, node in graph.nodes.items() if node.kind == "test" and node.name in waivers}

    def report(outcome: Outcome) -> None:
        result = NodeResult(**vars(outcome))
        if result.status == "warn" and result.node in waived:
            result = replace(result, status="waived")
        elif result.status == "warn" and prepared.options.warn_error:
            result = replace(result, status="fail")
        attempts.record_results(db, attempt, [result])
        seconds = (outcome.finished_at - outcome.started_at).total_seconds()
        detail = "" if result.status in ("success", "pass", "skipped") else f": {result.message}"
        node_log.info("  %-7s %s (%.2f s)%s", result.status, graph.nodes[result.node].name, seconds, detail)

    project.point_into(prepared.workspace.schema_for)
    project.log_every_table()
    project.build_published_views_as_tables()
    project.configure(prepared.plan.refreshed, full_refresh=True)
    project.configure(waived, severity="warn")
    execute(project, prepared.chosen, run.business_date, prepared.options, report)


def _require_sound_results(db: Database, run: Run, prepared: Preparation) -> None:
    results = attempts.results_of(db, prepared.workspace.attempt)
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


def _settle_tables(db: Database, run: Run, prepared: Preparation) -> list[str]:
    """Makes each kept relation a plain table, and holds dated ones to their dates. Returns the nodes that left none."""
    plan, workspace = prepared.plan, prepared.workspace
    kept = {workspace.place_of(node): node for node in plan.graph.nodes.values() if node.builds_table}
    shapes = describe(db, kept)
    for place, shape in shapes.items():
        node = kept[place]
        if node.is_kept and shape.kind != "table":
            freeze(db, place, shape)
        if not node.date_column:
            continue
        if shape.columns.get(node.date_column) != "date":
            found = shape.columns.get(node.date_column, "missing")
            raise ConfigError(
                f"{run}: the date_column {node.date_column} of {node.name} must be a date, and is {found}"
            )
        owns_past = node.id in plan.from_scratch or not node.is_kept
        if days := prepared.past.trespasses(node, place, shape, prepared.start_of(node.id), owns_past=owns_past):
            listed = ", ".join(str(each or "no date") for each in days[:5]) + (", …" if days[5:] else "")
            raise Refused(
                f"{run}: {node.name} owns only its own date, and changed rows of {listed}. Filter it by "
                f"var('business_date'), restate those dates, or run with --select {node.name} --full-refresh"
            )
    return [node.id for place, node in kept.items() if place not in shapes]
