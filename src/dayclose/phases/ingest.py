"""Loads one source into the run's private schema."""

import logging
import uuid
from datetime import date

from psycopg import sql

from dayclose.errors import ConfigError
from dayclose.phases.common import join_run, recorded
from dayclose.sources import load_source, wait_for_source
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import loads, runs
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.runs import Request

log = logging.getLogger(__name__)


def ingest(db: Database, pipeline: Pipeline, day: date, request: Request, source: str, *, kept: bool = False) -> None:
    if source not in pipeline.sources:
        raise ConfigError(f"{pipeline.name} has no source {source}; it has: {', '.join(pipeline.sources) or 'none'}")
    run = join_run(db, pipeline, day, request)
    phase = f"ingest:{source}"
    with recorded(db, run, phase):
        if kept and (load := runs.kept_loads(db, pipeline.name, day).get(source)):
            runs.keep_load(db, run, load)
            log.info("%s: %s keeps its %s rows", run, source, f"{load.row_count:,}")
            return
        if run.kind == "restate" and kept:
            # It reads no source. The build refuses if anything that it runs needs this one.
            runs.record_load(db, run, source, None, 0, [])
            log.info("%s: has no load of %s", run, source)
            return
        wait_for_source(pipeline, source, day, lambda message: runs.record_event(db, run, phase, "late", message))
        with locked(db, pipeline.name, day):
            loads.create_load_schema(db, run)
        # Each try has a table of its own, which nothing writes to once the ledger names it.
        name = f"{source}_{uuid.uuid4().hex[:8]}"
        with db.transaction():
            table = loads.create_load_table(db, run, name, pipeline.sources[source].column_types)
            loaded = load_source(db, pipeline, source, day, sql.Identifier(*table))
            loads.analyze(db, table)
            with locked(db, pipeline.name, day):
                runs.require_open(db, run)
                runs.record_load(db, run, source, table.table, loaded.row_count, loaded.inputs)
        log.info("%s: loaded %s rows of %s", run, f"{loaded.row_count:,}", source)
