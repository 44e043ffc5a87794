"""Polls until conditions hold."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

from dayclose.errors import PassingFault, Refused
from dayclose.sources.delivery import Incomplete, list_delivery
from dayclose.sources.postgres import bind_dates, source_database
from dayclose.sources.stores import open_store
from dayclose.spec.pipeline import Pipeline
from dayclose.spec.waits import Delivery, Patience, Wait

log = logging.getLogger(__name__)

_SETTLE_SECONDS = 5


@dataclass
class _Condition:
    patience: Patience
    lacking: Callable[[], str | None]
    """Says what is not there yet."""
    last_said: str | None = None
    next_look: float = 0
    reported_late: bool = False


def wait_for_conditions(pipeline: Pipeline, day: date, on_late: Callable[[str], None]) -> None:
    conditions = []
    for wait in pipeline.wait:
        if wait.task:
            log.info("not waiting here for %s.%s: only Airflow waits for tasks", wait.task.dag_id, wait.task.task_id)
        elif wait.file:
            conditions.append(
                _Condition(wait, partial(_files_lacking, pipeline, wait.connection, wait.file, wait, day))
            )
        else:
            conditions.append(_Condition(wait, partial(_rows_lacking, pipeline, wait, day)))
    # Sources are waited for here as well, because on Airflow only this phase frees its worker meanwhile.
    for name in pipeline.sources:
        conditions += _source_conditions(pipeline, name, day)
    _poll(conditions, on_late)


def wait_for_source(pipeline: Pipeline, name: str, day: date, on_late: Callable[[str], None]) -> None:
    _poll(_source_conditions(pipeline, name, day), on_late)


def _source_conditions(pipeline: Pipeline, name: str, day: date) -> list[_Condition]:
    source = pipeline.sources[name]
    if not source.file or not (patience := source.file.wait):
        return []
    return [_Condition(patience, partial(_files_lacking, pipeline, source.connection, source.file, patience, day))]


def _poll(conditions: list[_Condition], on_late: Callable[[str], None]) -> None:
    """All conditions share one start, so that a long wait delays no other's warning or timeout."""
    start = time.monotonic()
    while conditions:
        condition = min(conditions, key=lambda each: each.next_look)
        time.sleep(max(0, start + condition.next_look - time.monotonic()))
        try:
            lacking = condition.lacking()
        except PassingFault as fault:
            lacking = fault.for_ledger  # a late wait and a timeout are both recorded
            if lacking not in (str(fault), condition.last_said):
                log.info("%s", fault)
        if lacking is None:
            conditions.remove(condition)
        else:
            _keep_waiting(condition, lacking, time.monotonic() - start, on_late)


def _keep_waiting(condition: _Condition, lacking: str, waited: float, on_late: Callable[[str], None]) -> None:
    patience = condition.patience
    moments = [waited + patience.poll.total_seconds(), patience.timeout.total_seconds()]
    if waited >= patience.timeout.total_seconds():
        # Not a passing fault: each retry would wait out the whole timeout again.
        raise Refused(
            f"gave up after the timeout of {patience.timeout}: {lacking}. Run the date again once it is there"
        )
    if lacking != condition.last_said:
        log.info("waiting up to %s, looking every %s: %s", patience.timeout, patience.poll, lacking)
        condition.last_said = lacking
    if patience.warn_after is not None and not condition.reported_late:
        if waited >= patience.warn_after.total_seconds():
            condition.reported_late = True
            on_late(f"still waiting after {patience.warn_after}: {lacking}")
        else:
            moments.append(patience.warn_after.total_seconds())
    condition.next_look = min(moments)


def _rows_lacking(pipeline: Pipeline, wait: Wait, day: date) -> str | None:
    assert wait.connection and wait.sql
    query, dates = bind_dates(wait.sql, pipeline, day)
    # A query that hangs must not hold back the warning or the timeout for long.
    seconds = min(max(wait.poll.total_seconds(), 300), max(wait.timeout.total_seconds(), 1))
    with source_database(wait.connection) as db:
        db.execute("select set_config('statement_timeout', %s, true)", [f"{seconds:.0f}s"])
        row = db.execute(f"select * from ({query}) as condition limit 1", dates).fetchone()
    if row is not None and (not row or row[0] not in (None, False)):
        return None
    answer = "no row" if row is None else "NULL" if row[0] is None else str(row[0]).lower()
    return f"{wait.connection} returns {answer} for: {' '.join(wait.sql.split())}"


def _files_lacking(
    pipeline: Pipeline, conn_id: str | None, delivery: Delivery, patience: Patience, day: date
) -> str | None:
    with open_store(pipeline, conn_id) as store:
        try:
            files = list_delivery(store, delivery, day)
            if delivery.marker:
                return None
            time.sleep(min(patience.poll.total_seconds(), _SETTLE_SECONDS))
            return None if list_delivery(store, delivery, day) == files else f"{min(files)} is still being written"
        except Incomplete as lacking:
            return lacking.what
