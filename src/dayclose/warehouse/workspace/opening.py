"""Takes a workspace for an attempt, from whoever held it last."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from dayclose.errors import ParentChanged
from dayclose.warehouse import attempts, dates
from dayclose.warehouse.catalog.objects import unknown_objects
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.runs import Run
from dayclose.warehouse.workspace import leases, quarantine, schemas, seeding
from dayclose.warehouse.workspace.leases import WORKSPACES, Lease


def take_workspace(db: Database, run: Run, attempt: int) -> tuple[Workspace, Lease | None]:
    """Returns the workspace, which no older attempt can write to afterwards, and its previous lease."""
    with locked(db, run.pipeline, run.business_date), locked(db, run.pipeline, WORKSPACES):
        attempts.require_newest_attempt(db, run, attempt)
        latest = dates.publication_before(db, run.pipeline)
        found = leases.leases_of(db, run.pipeline)
        previous = leases.choose(found, run, is_latest=not latest or latest.business_date <= run.business_date)
        workspace = previous.workspace if previous else Workspace(attempt)
        with leases.holding(db, run, workspace):
            leases.grant_lease(db, workspace, attempt)
            if not previous:
                schemas.create(db, workspace)
    superseded = [lease.workspace for lease in found if lease.business_date == run.business_date and lease.has_ended]
    for each in {workspace, *superseded}:
        leases.end_connections(db, each)
    if previous and previous.run != run.id and previous.state == "quarantined":
        with leases.holding(db, run, workspace):
            leases.require_holder(db, run, workspace, attempt)
            quarantine.save(db, previous)
    return workspace, previous


def take_over_build(db: Database, run: Run, build: int, attempt: int) -> Workspace:
    """Gives the gate the workspace of the run's build. Call `leases.end_connections` once that is committed."""
    workspace = leases.workspace_of(db, build)
    assert workspace
    with locked(db, run.pipeline, WORKSPACES), leases.holding(db, run, workspace):
        if not any(
            lease.run == run.id and lease.workspace == workspace for lease in leases.leases_of(db, run.pipeline)
        ):
            raise ParentChanged(f"{run}: its workspace has gone on to another close; build the date again")
        leases.grant_lease(db, workspace, attempt)
    return workspace


@contextmanager
def filling(db: Database, run: Run, workspace: Workspace, attempt: int, upstreams: Iterable[str]) -> Iterator[None]:
    """A transaction in which the workspace is the attempt's, and nothing that it reads is published."""
    with ExitStack() as stack:
        stack.enter_context(locked(db, run.pipeline, run.business_date))
        stack.enter_context(leases.holding(db, run, workspace))
        attempts.require_newest_attempt(db, run, attempt)
        leases.require_holder(db, run, workspace, attempt)
        for pipeline in sorted({run.pipeline, *upstreams}):
            stack.enter_context(locked(db, pipeline, shared=True))
        db.execute("set local work_mem = '128MB'")
        yield


def open_schemas(db: Database, workspace: Workspace, official: Iterable[str], *, resumes: bool) -> None:
    """A retry that resumes finds the rights as its earlier attempt left them."""
    present = schemas.schemas_of(db, workspace)
    if not resumes and unknown_objects(db, present):
        # What a refused build left cannot be taken out piece by piece.
        schemas.drop(db, workspace)
        schemas.create(db, workspace)
        present = {}
    if not resumes:
        seeding.forget(db, workspace)
    for schema in sorted({*official, *present.values()}):
        if not resumes or schema not in present.values():
            seeding.open_schema(db, workspace, schema)
