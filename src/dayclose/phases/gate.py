"""Freezes the workspace, checks it, and records the verdict."""

import logging
from dataclasses import replace
from datetime import date

from dayclose.checks import run_checks
from dayclose.errors import Refused
from dayclose.phases.common import finished_build, recorded, unpublished_run
from dayclose.plan.build import SOUND
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, runs
from dayclose.warehouse.attempts import Verdict
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.duties import as_duty
from dayclose.warehouse.runs import Run
from dayclose.warehouse.subject import subject_of
from dayclose.warehouse.workspace import leases, opening

log = logging.getLogger(__name__)


def gate(db: Database, pipeline: Pipeline, day: date, key: str) -> None:
    if run := unpublished_run(db, pipeline, day, key):
        with as_duty(db, pipeline, "gate") as (db, _), recorded(db, run, "gate"):
            _judge(db, pipeline, run)


def _judge(db: Database, pipeline: Pipeline, run: Run) -> None:
    day = run.business_date
    with locked(db, pipeline.name, day):
        build, plan, facts = finished_build(db, pipeline, run)
        attempt = attempts.open_attempt(db, pipeline, run, "gate")
        workspace = opening.take_over_build(db, run, build.attempt, attempt)
    leases.end_connections(db, workspace)
    results = attempts.results_of(db, build.attempt)
    expected = (node for node in plan.graph.nodes.values() if node.is_run)
    if unproven := [node.name for node in expected if node.id not in results or results[node.id].status not in SOUND]:
        raise Refused(f"{run}: the ledger has no good result for {', '.join(unproven)}")

    subject = subject_of(pipeline, plan.graph, workspace, day, plan.vars, plan.followed)
    loads = runs.loads_of(db, run.id)
    subject = replace(subject, loads={name: rows for name, rows in subject.loads.items() if not loads[name].is_missing})
    waivers = runs.waived_names(db, run, plan.basis)
    checks = [
        replace(check, status="waived") if check.status == "fail" and check.name in waivers else check
        for check in (*facts.findings, *run_checks(db, pipeline, subject))
    ]
    failed = [check for check in checks if check.status in ("fail", "error")]
    waived = "waived" in {*(check.status for check in checks), *(result.status for result in results.values())}
    with locked(db, pipeline.name, day):
        attempts.require_newest_attempt(db, run, attempt)
        attempts.record_verdict(db, Verdict(attempt, build.attempt, passed=not failed, waived=waived), checks)
    for check in checks:
        log.info("  %-7s %s: %s", check.status, check.name, check.message)
    if failed:
        lines = [f"check {check.name}: {check.message}" for check in failed]
        raise Refused(f"{run} is quarantined; readers keep what they had. " + "\n".join(lines))
    log.info("%s: the gate passed", run)
