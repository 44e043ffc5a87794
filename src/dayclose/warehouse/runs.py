"""The ledger's runs, with their events, loads and waivers."""

import getpass
import os
import subprocess
import uuid
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from dayclose.errors import Superseded
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database, column, fetch, locked, scalar


@dataclass(frozen=True, kw_only=True)
class Request:
    """Who asks for a run, and why."""

    actor: str = field(default_factory=getpass.getuser)
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    kind: str = "close"
    reason: str | None = None
    approver: str | None = None


@dataclass(frozen=True)
class Run:
    id: int
    pipeline: str
    business_date: date
    key: str
    state: str
    newest: bool
    kind: str

    def __str__(self) -> str:
        return f"{self.pipeline} {self.business_date}"

    @property
    def load_schema(self) -> str:
        return load_schema(self.id)


def load_schema(run: int) -> str:
    return f"dayclose_l{run:08d}"


@dataclass(frozen=True)
class Load:
    id: int
    source: str
    table_name: str | None
    row_count: int
    inputs: list[dict[str, Any]]

    @property
    def is_missing(self) -> bool:
        """Whether it only stands for a source that the date had no load of when it was restated."""
        return not self.table_name and not self.inputs


_RUNS = "select id, pipeline, business_date, key, state, newest, kind from dayclose.run_states"
_LOADS = "select distinct on (source) loads.id, source, table_name, row_count, inputs from dayclose.loads"


@cache
def _git_commit(folder: Path) -> str | None:
    command = ["git", "-C", str(folder), "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None
    except FileNotFoundError:
        return None


def provenance(pipeline: Pipeline) -> list[str | None]:
    """The commit, image and release of the code at work."""
    commit = os.getenv("DAYCLOSE_COMMIT") or _git_commit(pipeline.folder)
    return [commit, os.getenv("DAYCLOSE_IMAGE"), pipeline.release]


def open_run(db: Database, pipeline: Pipeline, day: date, request: Request) -> Run:
    """Starts a run, which supersedes the date's open one."""
    origin = provenance(pipeline)
    with locked(db, pipeline.name, day):
        run = scalar(
            db,
            """insert into dayclose.runs
                (pipeline, business_date, key, kind, actor, approver, reason, commit, image, release)
            values (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s) returning id""",
            *(pipeline.name, day, request.key, request.kind, request.actor, request.approver, request.reason, *origin),
        )
    state = "test" if request.kind == "test" else "running"
    return Run(run, pipeline.name, day, request.key, state, newest=True, kind=request.kind)


def find_run(db: Database, pipeline: str, day: date, key: str | None = None) -> Run | None:
    """The date's newest run, or its newest with this key."""
    query = f"""{_RUNS} where pipeline = %s and business_date = %s and coalesce(key = %s, kind <> 'test')
        order by id desc limit 1"""
    return next(iter(fetch(db, Run, query, pipeline, day, key)), None)


def require_newest(db: Database, run: Run) -> None:
    if not scalar(db, "select newest from dayclose.run_states where id = %s", run.id):
        raise Superseded(f"{run}: run {run.id} was superseded by a newer run of the date, and changes nothing")


def require_open(db: Database, run: Run) -> None:
    require_newest(db, run)
    if scalar(db, "select exists (select from dayclose.publications where run = %s)", run.id):
        raise Superseded(f"{run}: run {run.id} was published meanwhile")


def record_event(db: Database, run: Run, phase: str, status: str, message: str | None = None) -> None:
    db.execute(
        "insert into dayclose.events (run, phase, status, message, image) values (%s, %s, %s, %s, %s)",
        [run.id, phase, status, message, os.getenv("DAYCLOSE_IMAGE")],
    )


def record_load(db: Database, run: Run, source: str, table: str | None, row_count: int, inputs: list[Any]) -> None:
    db.execute(
        "insert into dayclose.loads (run, source, table_name, row_count, inputs) values (%s, %s, %s, %s, %s)",
        [run.id, source, table, row_count, Jsonb(inputs)],
    )


def loads_of(db: Database, run: int) -> dict[str, Load]:
    return {load.source: load for load in fetch(db, Load, f"{_LOADS} where run = %s order by source, id desc", run)}


def kept_loads(db: Database, pipeline: str, day: date) -> dict[str, Load]:
    """The loads behind the date's current publication."""
    query = f"""{_LOADS}
        join dayclose.attempts using (run) join dayclose.published on gate = attempts.id
        where pipeline = %s and business_date = %s order by source, loads.id desc"""
    return {load.source: load for load in fetch(db, Load, query, pipeline, day) if not load.is_missing}


def keep_load(db: Database, run: Run, load: Load) -> None:
    record_load(db, run, load.source, None, load.row_count, load.inputs)


def record_waiver(db: Database, run: Run, basis: str, name: str, request: Request) -> None:
    db.execute(
        "insert into dayclose.waivers (run, basis, name, actor, approver, reason) values (%s, %s, %s, %s, %s, %s)",
        [run.id, basis, name, request.actor, request.approver, request.reason],
    )


def waived_names(db: Database, run: Run, basis: str) -> set[str]:
    return set(column(db, "select name from dayclose.waivers where run = %s and basis = %s", run.id, basis))


def restatement_key(db: Database, pipeline: str, request: str) -> str:
    """The key of the runs of a restatement. It stays the same until the restatement has finished."""
    query = "select count(*) from dayclose.finished_restatements where pipeline = %s and request = %s"
    return f"restate-{request}-{scalar(db, query, pipeline, request)}"


def finish_restatement(db: Database, pipeline: str, request: str) -> None:
    db.execute("insert into dayclose.finished_restatements (pipeline, request) values (%s, %s)", [pipeline, request])
