"""Drops what a close no longer needs. It never changes how the close ended, except to record a silent failure."""

import logging
from datetime import date

import psycopg

from dayclose.errors import ConfigError
from dayclose.spec.discovery import require_own_name
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import runs
from dayclose.warehouse.database import Database
from dayclose.warehouse.retention import prune_archives
from dayclose.warehouse.workspace.tidying import drop_finished_workspaces

log = logging.getLogger(__name__)


def teardown(db: Database, pipeline: Pipeline, day: date, key: str, *, failure: str | None = None) -> None:
    run = runs.find_run(db, pipeline.name, day, key)
    if failure and run and run.state in ("running", "waiting"):
        runs.record_event(db, run, "teardown", "failed", failure)
    elif run and run.state == "test":
        runs.record_event(db, run, "teardown", "done")
    try:
        require_own_name(pipeline)
        drop_finished_workspaces(db, pipeline, keep_last=bool(run and run.kind in ("restate", "backfill")))
        prune_archives(db, pipeline)
    except (psycopg.Error, ConfigError) as error:
        log.warning("%s: tidying up is left to the next close: %s", pipeline.name, error)
