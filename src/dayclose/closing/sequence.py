"""A close from end to end."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from dayclose.errors import ConfigError, DaycloseError
from dayclose.phases.gate import gate
from dayclose.phases.ingest import ingest
from dayclose.phases.publish import publish
from dayclose.phases.teardown import teardown
from dayclose.phases.wait import wait
from dayclose.plan.build import BuildOptions
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import dates
from dayclose.warehouse.database import Database, connect
from dayclose.warehouse.migrate import migrate
from dayclose.warehouse.runs import Request

log = logging.getLogger(__name__)


@contextmanager
def open_warehouse(pipeline: Pipeline) -> Iterator[Database]:
    with connect(pipeline.warehouse) as db:
        migrate(db)
        yield db


def close(
    pipeline: Pipeline,
    day: date,
    request: Request,
    options: BuildOptions | None = None,
    *,
    kept: bool = False,
    verify_lookback: bool = False,
) -> None:
    """With `kept`, a source whose load is published for the date is not read again."""
    from dayclose.closing.lookback import build_and_verify
    from dayclose.phases.build import build  # imports dbt, which takes a second

    with open_warehouse(pipeline) as db:
        wait(db, pipeline, day, request, kept=kept)
        try:
            for source in pipeline.sources:
                ingest(db, pipeline, day, request, source, kept=kept)
            (build_and_verify if verify_lookback else build)(db, pipeline, day, request, options or BuildOptions())
            gate(db, pipeline, day, request.key)
            publish(db, pipeline, day, request.key)
        except DaycloseError:
            teardown(db, pipeline, day, request.key)
            raise
        teardown(db, pipeline, day, request.key)


def business_dates(pipeline: Pipeline, first: date, last: date | None) -> list[date]:
    if last and last < first:
        raise ConfigError(f"--to {last} is before {first}")
    if days := list(pipeline.calendar.between(first, last or first)):
        return days
    span = f"{first} to {last} has no" if last else f"{first} ({first:%A}) is not a"
    raise ConfigError(f"{pipeline.name}: {span} business date under the schedule in pipeline.yaml")


def close_range(
    pipeline: Pipeline,
    first: date,
    last: date | None,
    request: Request,
    options: BuildOptions,
    *,
    kept: bool = False,
    verify_lookback: bool = False,
) -> None:
    """Stops at the first date that does not publish."""
    for day in business_dates(pipeline, first, last):
        own = replace(request, key=f"{request.key}-{day}")
        close(pipeline, day, own, options, kept=kept, verify_lookback=verify_lookback)
    with open_warehouse(pipeline) as db:
        warn_of_stale_dates(db, pipeline)


def warn_of_stale_dates(db: Database, pipeline: Pipeline) -> None:
    if stale := [day for day, state in dates.states_of(db, pipeline.name).items() if state == "stale"]:
        log.warning(
            "%s: %s stale, being built on a version that was replaced. "
            "Rebuild with: dayclose restate %s --from %s --reason REASON",
            pipeline.name,
            f"{stale[0]} to {stale[-1]} are" if stale[1:] else f"{stale[0]} is",
            pipeline.shown_path,
            stale[0],
        )
