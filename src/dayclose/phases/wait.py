"""Opens the run, and waits until the day has ended upstream."""

import logging
from datetime import date

from dayclose.phases.common import recorded, start_run
from dayclose.sources import wait_for_conditions
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import dates, runs
from dayclose.warehouse.database import Database
from dayclose.warehouse.runs import Request

log = logging.getLogger(__name__)


def wait(db: Database, pipeline: Pipeline, day: date, request: Request, *, kept: bool = False) -> None:
    run = runs.find_run(db, pipeline.name, day, request.key)
    if run is None or not run.newest or run.state == "published":
        run = start_run(db, pipeline, day, request)
    log.info("%s: run %s is open", run, run.id)
    with recorded(db, run, "wait"):
        is_published = kept and dates.publications_of(db, pipeline.name, day)
        has_its_loads = is_published and runs.kept_loads(db, pipeline.name, day).keys() >= pipeline.sources.keys()
        if not has_its_loads and not (is_published and run.kind == "restate"):
            wait_for_conditions(pipeline, day, lambda message: runs.record_event(db, run, "wait", "late", message))
