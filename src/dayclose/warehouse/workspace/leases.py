"""Who holds each workspace. Only the holder's connections can work in it."""

import time
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date

from dayclose.errors import Superseded
from dayclose.warehouse.database import Database, column, fetch, locked, scalar
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.runs import Run

WORKSPACES = "workspaces"
"""The part of a pipeline to lock while choosing or dropping a workspace."""

_ENTERED = 1684108387  # the first key of the lock that dayclose.enter_workspace takes


@dataclass(frozen=True)
class Lease:
    """The newest lease of a workspace that exists."""

    number: int
    attempt: int
    run: int
    business_date: date
    kind: str
    state: str
    newest: bool
    is_torn_down: bool
    is_date_published: bool

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.number)

    @property
    def has_ended(self) -> bool:
        """Whether its run can never use the workspace again."""
        if self.kind == "test":
            return self.is_torn_down
        return self.state == "published" or not self.newest


def leases_of(db: Database, pipeline: str) -> list[Lease]:
    """Oldest first."""
    return fetch(
        db,
        Lease,
        r"""select number, attempt, run, business_date, kind, state, newest,
            exists (select from dayclose.events where events.run = runs.id and phase = 'teardown') as is_torn_down,
            exists (select from dayclose.publications
                where (pipeline, business_date) = (runs.pipeline, runs.business_date)) as is_date_published
        from (
            select substr(nspname, 11)::bigint from pg_namespace where nspname ~ '^dayclose_x\d{8}$' offset 0
        ) existing (number)
        cross join lateral (
            select id, attempt from dayclose.leases where workspace = number order by id desc limit 1
        ) lease
        join dayclose.attempts on attempts.id = attempt join dayclose.run_states runs on runs.id = run
        where pipeline = %s order by lease.id""",
        pipeline,
    )


def standing(leases: list[Lease]) -> Lease | None:
    """The workspace in which the latest date was built, which the next night goes on in."""
    closes = [lease for lease in leases if lease.kind != "test"]
    usable = [lease for lease in closes if lease.has_ended or lease.is_date_published]
    return max(reversed(usable), key=lambda lease: lease.business_date, default=None)


def choose(leases: list[Lease], run: Run, *, is_latest: bool) -> Lease | None:
    """The workspace that costs a run the least, of those that it may take. None calls for a new one."""
    if own := [lease for lease in leases if lease.run == run.id]:
        return own[-1]
    if run.state == "test":
        return None
    tonights = standing(leases)
    if is_latest and tonights and (tonights.has_ended or tonights.state == "quarantined"):
        return tonights
    # An earlier date leaves the standing workspace to tonight's close.
    free = [lease for lease in leases if lease.has_ended and (is_latest or lease != tonights)]
    return free[-1] if free else None


def grant_lease(db: Database, workspace: Workspace, attempt: int) -> None:
    db.execute("insert into dayclose.leases (workspace, attempt) values (%s, %s)", [workspace.id, attempt])


def workspace_of(db: Database, attempt: int | None) -> Workspace | None:
    number = scalar(db, "select workspace from dayclose.leases where attempt = %s", attempt)
    return Workspace(number) if number else None


def held_by(db: Database, pipeline: str, run: int) -> Workspace | None:
    return next((lease.workspace for lease in leases_of(db, pipeline) if lease.run == run), None)


def holder_of(db: Database, workspace: Workspace) -> int | None:
    return scalar(db, "select attempt from dayclose.leases where workspace = %s order by id desc limit 1", workspace.id)


def require_holder(db: Database, run: Run, workspace: Workspace, attempt: int) -> None:
    if holder_of(db, workspace) != attempt:
        raise Superseded(f"{run}: a newer attempt has taken over its workspace; this one changes nothing")


def holding(db: Database, run: Run, workspace: Workspace) -> AbstractContextManager[None]:
    """A transaction during which the workspace does not change hands."""
    return locked(db, run.pipeline, workspace.helper_schema)


def enter_statement(workspace: Workspace, attempt: int) -> str:
    """What each of dbt's connections runs first. It fails once the attempt has lost the workspace."""
    return f"select dayclose.enter_workspace({workspace.id:d}, {attempt:d})"


def end_connections(db: Database, workspace: Workspace) -> None:
    """Call it once a new lease is committed: a connection that is not ended here can no longer enter."""
    signalled = column(
        db,
        """select pid from (
            select distinct pid from pg_locks where (locktype, classid, objid, objsubid) = ('advisory', %s, %s, 2)
                and database = (select oid from pg_database where datname = current_database()) offset 0
        ) entered where pg_terminate_backend(pid)""",
        *(_ENTERED, workspace.id),
    )
    if signalled:
        time.sleep(0.01)  # PostgreSQL's own wait takes 100 ms for each one that is not gone yet
        db.execute("select pg_terminate_backend(pid, 10000) from unnest(%s::int[]) pid", [signalled])
