"""Lets a quarantined run publish in spite of one named check."""

from datetime import date

from dayclose.closing.sequence import open_warehouse
from dayclose.errors import ConfigError
from dayclose.phases.gate import gate
from dayclose.phases.publish import publish
from dayclose.phases.teardown import teardown
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, runs
from dayclose.warehouse.privileges import duty_roles
from dayclose.warehouse.runs import Request
from dayclose.warehouse.workspace import leases


def waive(pipeline: Pipeline, day: date, name: str, request: Request, run_id: int | None = None) -> None:
    with open_warehouse(pipeline) as db:
        run = runs.find_run(db, pipeline.name, day)
        build = attempts.last_build(db, run.id) if run and run.state == "quarantined" else None
        if not run or not build or not build.plan:
            raise ConfigError(f"{pipeline.name} {day} has no quarantined build, so there is no check to waive")
        if run_id not in (None, run.id):
            raise ConfigError(f"{run}: run {run_id} is not the quarantined one; run {run.id} is")
        if build.release != pipeline.release or not leases.workspace_of(db, build.attempt):
            raise ConfigError(f"{run} was built by another release; run the date again, then waive what fails")
        if (duty_roles(db) or request.approver) and request.approver in (None, request.actor):
            raise ConfigError(f"{run}: someone other than {request.actor} must approve a waiver")

        nodes = build.plan.graph.nodes
        results = attempts.results_of(db, build.attempt).values()
        tests = {nodes[each.node].name: each.status for each in results if nodes[each.node].kind == "test"}
        checks = {each.name: each.status for each in attempts.checks_of(db, attempts.newest_attempt(db, run.id))}
        statuses = tests | checks
        if statuses.get(name) == "error":
            raise ConfigError(
                f"{run}: {name} ended in an error, which cannot be waived; mend it and run the date again"
            )
        if statuses.get(name) != "fail":
            failed = ", ".join(each for each, status in statuses.items() if status == "fail") or "none"
            raise ConfigError(f"{run}: no check or test called {name} failed; those that did: {failed}")

        runs.record_waiver(db, run, build.plan.basis, name, request)
        if name not in checks:
            from dayclose.phases.build import build as resume_build  # imports dbt, which takes a second

            resume_build(db, pipeline, day, Request(key=run.key, actor=request.actor), build.plan.options)
        gate(db, pipeline, day, run.key)
        publish(db, pipeline, day, run.key)
        teardown(db, pipeline, day, run.key)
