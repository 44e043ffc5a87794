"""The ledger's build and gate attempts, with their plans, results and verdicts."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from datetime import datetime

from psycopg.types.json import Json, Jsonb

from dayclose.errors import Superseded
from dayclose.plan.build import Plan
from dayclose.plan.subject import CheckResult
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database, fetch, locked, scalar
from dayclose.warehouse.runs import Run, provenance, require_newest, require_open
from dayclose.warehouse.workspace import shut_out_older_attempts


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
    schema_readers: Mapping[str, list[str]] | None
    """None unless the build ended well."""
    tableless: list[str] | None


@dataclass(frozen=True)
class Verdict:
    attempt: int
    build: int
    passed: bool
    waived: bool


def open_attempt(db: Database, pipeline: Pipeline, run: Run, phase: str) -> int:
    """Starts an attempt and hands it the workspace, which no older attempt can write to afterwards."""
    origin = provenance(pipeline)
    with locked(db, run.pipeline, run.business_date):
        require_open(db, run)
        attempt = scalar(
            db,
            """insert into dayclose.attempts (run, phase, commit, image, release)
            values (%s, %s, %s, %s, %s) returning id""",
            *(run.id, phase, *origin),
        )
        db.execute("select dayclose.hand_over_workspace(%s)", [attempt])
    shut_out_older_attempts(db, attempt)
    return attempt


def newest_attempt(db: Database, run: int) -> int | None:
    return scalar(db, "select max(id) from dayclose.attempts where run = %s", run)


def require_newest_attempt(db: Database, run: Run, attempt: int) -> None:
    require_newest(db, run)
    if newest_attempt(db, run.id) != attempt:
        raise Superseded(f"{run}: a newer attempt has taken over run {run.id}; this one changes nothing")


def last_build(db: Database, run: int, *, planned: bool = False) -> Build | None:
    """The run's newest build attempt, or the newest that got as far as a plan."""
    row = db.execute(
        """select id, release, plan, schema_readers, tableless from dayclose.attempts
        left join dayclose.plans on plans.attempt = id left join dayclose.builds on builds.attempt = id
        where run = %s and phase = 'build' and (plan is not null or not %s) order by id desc limit 1""",
        [run, planned],
    ).fetchone()
    return Build(row[0], row[1], row[2] and Plan.from_json(row[2]), *row[3:]) if row else None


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


def record_build(db: Database, attempt: int, schema_readers: Mapping[str, list[str]], tableless: list[str]) -> None:
    db.execute(
        "insert into dayclose.builds (attempt, schema_readers, tableless) values (%s, %s, %s)",
        [attempt, Jsonb(schema_readers), Jsonb(tableless)],
    )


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
