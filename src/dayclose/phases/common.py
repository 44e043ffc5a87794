"""What every phase does first and last: find its run, and tell the ledger how it went."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date, timedelta

import psycopg

from dayclose.errors import ConfigError, EarlierDateOpen, ReleaseChanged, Superseded, UpstreamDateOpen
from dayclose.plan.build import BuildFacts, Plan
from dayclose.plan.graph import Location
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, dates, following, runs
from dayclose.warehouse.database import Database, explain, locked
from dayclose.warehouse.runs import Request, Run

log = logging.getLogger(__name__)


def start_run(db: Database, pipeline: Pipeline, day: date, request: Request) -> Run:
    if day > date.today() + timedelta(days=366):
        # Once published, a mistyped year would be the latest date for good.
        raise ConfigError(f"{pipeline.name}: {day} is more than a year ahead")
    adopted = dates.adoption_date(db, pipeline.name)
    if adopted and day <= adopted:
        raise ConfigError(f"{pipeline.name} {day}: the tables were adopted as of {adopted}; close later dates only")
    return runs.open_run(db, pipeline, day, request)


def join_run(db: Database, pipeline: Pipeline, day: date, request: Request) -> Run:
    """The request's open run. If there is none, a new one that starts from the date's kept loads."""
    with locked(db, pipeline.name, day):
        run = runs.find_run(db, pipeline.name, day, request.key)
        # With nothing to wait for or load, the build is the first phase, and takes the date back as `wait` does.
        if run and (pipeline.wait or pipeline.sources):
            runs.require_newest(db, run)
        if run is None or run.state == "published" or not run.newest:
            run = start_run(db, pipeline, day, request)
            for load in runs.kept_loads(db, pipeline.name, day).values():
                runs.keep_load(db, run, load)
        return run


def unpublished_run(db: Database, pipeline: Pipeline, day: date, key: str) -> Run | None:
    """The run to gate or to publish, or None if that is done."""
    run = runs.find_run(db, pipeline.name, day, key)
    if run is None:
        raise ConfigError(f"{pipeline.name} {day}: the ledger has no run {key}; start with the wait phase")
    if run.state == "published":
        log.info("%s: run %s has published already", run, run.id)
        return None
    if run.state == "test":
        raise ConfigError(f"{run}: a run of the kind test is never published")
    runs.require_newest(db, run)
    return run


@contextmanager
def recorded(db: Database, run: Run, phase: str) -> Iterator[None]:
    runs.record_event(db, run, phase, "started")
    try:
        yield
    except Superseded:
        raise  # the successor speaks for the date
    except BaseException as raised:
        error = explain(raised) if isinstance(raised, psycopg.Error) else raised
        refused = getattr(error, "exit_code", 1) != 1
        status = "waiting" if isinstance(error, EarlierDateOpen) else "refused" if refused else "failed"
        with suppress(psycopg.Error):
            runs.record_event(db, run, phase, status, getattr(error, "for_ledger", str(error)) or "it was stopped")
        raise
    runs.record_event(db, run, phase, "done")


def finished_build(db: Database, pipeline: Pipeline, run: Run) -> tuple[attempts.Build, Plan, BuildFacts]:
    """The run's build, provided that it ended well and that its code and loads are still the run's."""
    build = attempts.last_build(db, run.id)
    if not build or not build.plan or not build.facts:
        raise ConfigError(f"{run}: the build has not finished; run the build phase first")
    if build.release != pipeline.release:
        raise ReleaseChanged(
            f"{run}: the release changed from {build.release} to {pipeline.release} after the build; build again"
        )
    loads = runs.loads_of(db, run.id)
    if reloaded := [source for source, load in build.plan.loads.items() if loads[source].id != load]:
        raise ConfigError(f"{run}: {', '.join(reloaded)} was loaded again after the build; build again")
    return build, build.plan, build.facts


def require_settled_past(db: Database, pipeline: Pipeline, day: date) -> None:
    blocker = dates.open_earlier_date(db, pipeline, day)
    if blocker is None:
        return
    state = dates.states_of(db, pipeline.name).get(blocker, "not started")
    mend = (
        f"Rebuild it with: dayclose restate {pipeline.shown_path} --from {blocker} --to {blocker} --reason REASON"
        if state == "stale"
        else f"Close it with: dayclose run {pipeline.shown_path} --date {blocker}\n"
        f"or go on without it: dayclose skip {pipeline.shown_path} --date {blocker} --reason REASON"
    )
    raise EarlierDateOpen(f"{pipeline.name} {day} reads the past, and {blocker} ({blocker:%A}) is {state}.\n{mend}")


def require_published_upstreams(db: Database, pipeline: Pipeline, day: date, followed: Mapping[Location, str]) -> None:
    if waiting := following.open_upstream_date(db, followed.values(), day):
        upstream, due = waiting
        tables = ", ".join(sorted(str(table) for table, owner in followed.items() if owner == upstream))
        state = dates.states_of(db, upstream).get(due, "not started")
        raise UpstreamDateOpen(
            f"{pipeline.name} {day} reads {tables}, and {upstream} {due} is {state}.\n"
            f"Close, restate or skip that date of {upstream} first"
        )
