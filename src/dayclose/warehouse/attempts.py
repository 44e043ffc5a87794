"""The ledger's build and gate attempts, with their plans, results and verdicts."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from datetime import datetime

from psycopg.types.json import Json, Jsonb

from dayclose.errors import Superseded
from dayclose.plan.build import BuildFacts, Plan
from dayclose.plan.graph import Location
from dayclose.plan.reuse import Effect
from dayclose.plan.subject import CheckResult
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database, fetch, locked, scalar
from dayclose.warehouse.runs import Run, provenance, require_newest, require_open


@dataclass(frozen=True)
class NodeResult:
    node: str
    status: str
    message: str | None = None
    failures: int | None = None
    sql: str | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None
    reused: bool = False


@dataclass(frozen=True)
class Build:
    attempt: int
    release: str
    plan: Plan | None
    facts: BuildFacts | None
    """None unless the build ended well."""


@dataclass(frozen=True)
class Verdict:
    attempt: int
    build: int
    passed: bool
    waived: bool


def open_attempt(db: Database, pipeline: Pipeline, run: Run, phase: str) -> int:
    """Starts an attempt. From then on the ledger takes no build or verdict from an older one."""
    origin = provenance(pipeline)
    with locked(db, run.pipeline, run.business_date):
        require_open(db, run)
        return scalar(
            db,
            """insert into dayclose.attempts (run, phase, commit, image, release)
            values (%s, %s, %s, %s, %s) returning id""",
            *(run.id, phase, *origin),
        )


def newest_attempt(db: Database, run: int) -> int | None:
    return scalar(db, "select max(id) from dayclose.attempts where run = %s", run)


def require_newest_attempt(db: Database, run: Run, attempt: int) -> None:
    require_newest(db, run)
    if newest_attempt(db, run.id) != attempt:
        raise Superseded(f"{run}: a newer attempt has taken over run {run.id}; this one changes nothing")


def last_build(db: Database, run: int, *, planned: bool = False) -> Build | None:
    """The run's newest build attempt, or the newest that got as far as a plan."""
    return _build(db, "run = %s and phase = 'build' and (plan is not null or not %s)", run, planned)


def build_of(db: Database, attempt: int) -> Build | None:
    return _build(db, "id = %s", attempt)


def _build(db: Database, condition: str, *parameters: object) -> Build | None:
    row = db.execute(
        f"""select id, release, plan, facts from dayclose.attempts
        left join dayclose.plans on plans.attempt = id left join dayclose.builds on builds.attempt = id
        where {condition} order by id desc limit 1""",
        parameters,
    ).fetchone()
    if row is None:
        return None
    attempt, release, plan, facts = row
    return Build(attempt, release, plan and Plan.from_json(plan), facts and BuildFacts.from_json(facts))


def record_plan(db: Database, attempt: int, plan: Plan) -> None:
    db.execute("insert into dayclose.plans values (%s, %s)", [attempt, Json(plan.to_json())])


def record_results(db: Database, attempt: int, results: Iterable[NodeResult]) -> None:
    if rows := [{"attempt": attempt, **vars(result)} for result in results]:
        names = ", ".join(rows[0])
        db.execute(
            f"""insert into dayclose.node_results ({names})
            select {names} from json_populate_recordset(null::dayclose.node_results, %s),
                set_config('synchronous_commit', 'off', true)""",
            [json.dumps(rows, default=str)],
        )


def results_of(db: Database, attempt: int) -> dict[str, NodeResult]:
    query = """select node, status, message, failures, sql, started_at, finished_at, reused
        from dayclose.node_results where attempt = %s order by id"""
    return {result.node: result for result in fetch(db, NodeResult, query, attempt)}


def record_effects(db: Database, attempt: int, effects: Iterable[Effect]) -> None:
    db.cursor().executemany(
        "insert into dayclose.effects values (%s, %s, %s, %s, %s) on conflict do nothing",
        [(attempt, each.node, each.kind, *each.location) for each in effects],
    )


def effects_of(db: Database, attempt: int) -> set[Effect]:
    rows = db.execute("select node, kind, schema_name, table_name from dayclose.effects where attempt = %s", [attempt])
    return {Effect(node, kind, Location(schema, table)) for node, kind, schema, table in rows}


def record_build(db: Database, attempt: int, facts: BuildFacts) -> None:
    db.execute("insert into dayclose.builds (attempt, facts) values (%s, %s)", [attempt, Jsonb(facts.to_json())])


def record_verdict(db: Database, verdict: Verdict, checks: Iterable[CheckResult]) -> None:
    with db.transaction():
        db.cursor().executemany(
            "insert into dayclose.checks (attempt, name, status, message, measured) values (%s, %s, %s, %s, %s)",
            [(verdict.attempt, check.name, check.status, check.message, Jsonb(check.measured)) for check in checks],
        )
        db.execute(
            "insert into dayclose.verdicts (attempt, build, passed, waived) values (%s, %s, %s, %s)", astuple(verdict)
        )


def verdict_of(db: Database, attempt: int | None) -> Verdict | None:
    query = "select attempt, build, passed, waived from dayclose.verdicts where attempt = %s"
    return next(iter(fetch(db, Verdict, query, attempt)), None)


def checks_of(db: Database, attempt: int | None) -> list[CheckResult]:
    query = "select name, status, message, measured from dayclose.checks where attempt = %s order by id"
    return fetch(db, CheckResult, query, attempt)
