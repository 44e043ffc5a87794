"""Prometheus metrics, read from the two databases at each scrape. It needs no Airflow process to be running."""

import logging
import threading
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, time
from functools import partial
from itertools import groupby
from typing import NamedTuple

import psycopg
from prometheus_client import CollectorRegistry, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from dayclose.deploy.metadata import connect_metadata
from dayclose.deploy.pipelines import readable_pipelines
from dayclose.errors import DaycloseError
from dayclose.plan.order import PUBLISHED
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import metrics
from dayclose.warehouse.database import Database, connect

log = logging.getLogger(__name__)

PORT = 9090
MEANINGS = {
    "up": "Whether a warehouse's ledger, or Airflow's database, could be read.",
    "deadline_missed": "Whether the latest date whose deadline has passed is neither published nor skipped.",
    "last_published_date_seconds": "The latest published business date, as its midnight in UTC.",
    "last_published_at_seconds": "When that date was published.",
    "last_close_duration_seconds": "How long that close took, waiting included.",
    "published_rows": "The rows that that close published in an official table.",
    "quarantined_dates": "Dates whose newest run failed or was refused.",
    "stale_dates": "Published dates that stand on a replaced one.",
    "airflow_heartbeat_age_seconds": "Since the newest heartbeat of any replica of a component.",
    "airflow_scheduler_lag_seconds": "How long the longest-queued task has waited for a worker.",
    "airflow_pool_slots": "A pool's size.",
    "airflow_pool_used_slots": "A pool's queued and running tasks.",
    "airflow_pool_waiting_tasks": "Tasks that are ready to run in a pool.",
    "airflow_import_errors": "DAG files that do not load.",
}
_COMPONENTS = {"SchedulerJob": "scheduler", "TriggererJob": "triggerer", "DagProcessorJob": "dag-processor"}


class Sample(NamedTuple):
    name: str
    labels: dict[str, str]
    value: float


class Exporter(Collector):
    def __init__(self, pipelines: list[Pipeline], clock: Callable[[], datetime], *, airflow: bool = True) -> None:
        self._pipelines, self._clock, self._started_at, self._has_airflow = pipelines, clock, clock(), airflow

    def collect(self) -> Iterator[GaugeMetricFamily]:
        samples = _or_down("airflow", _airflow) if self._has_airflow else []
        for conn_id in sorted({pipeline.warehouse for pipeline in self._pipelines}):
            samples += _or_down(f"ledger {conn_id}", partial(self._ledger, conn_id))
        for name, group in groupby(sorted(samples, key=lambda sample: sample.name), key=lambda sample: sample.name):
            family = GaugeMetricFamily(f"dayclose_{name}", MEANINGS[name])
            for sample in group:
                family.add_sample(family.name, sample.labels, float(sample.value))
            yield family

    def _ledger(self, conn_id: str) -> Iterator[Sample]:
        with connect(conn_id) as db:
            db.execute("set statement_timeout = '5s'")
            for pipeline in self._pipelines:
                if pipeline.warehouse == conn_id:
                    yield from _closes(db, pipeline, now=self._clock(), watched_since=self._started_at)


def _or_down(source: str, read: Callable[[], Iterator[Sample]]) -> list[Sample]:
    try:
        return [*read(), Sample("up", {"source": source}, 1)]
    except (DaycloseError, psycopg.Error) as error:
        log.warning("cannot read %s: %s", source, error)
        return [Sample("up", {"source": source}, 0)]


def _closes(db: Database, pipeline: Pipeline, *, now: datetime, watched_since: datetime) -> Iterator[Sample]:
    labels = {"pipeline": pipeline.name}
    quarantined, stale = metrics.dates_in_trouble(db, pipeline.name)
    yield Sample("quarantined_dates", labels, quarantined)
    yield Sample("stale_dates", labels, stale)
    if (day := pipeline.calendar.latest_overdue(now)) and (deadline := pipeline.calendar.deadline(day)):
        # A new pipeline does not catch up, so it owes nothing for the days before it.
        is_owed = deadline > min(watched_since, metrics.first_run_at(db, pipeline.name) or watched_since)
        is_settled = metrics.state_of(db, pipeline.name, day) in (*PUBLISHED, "skipped")
        yield Sample("deadline_missed", labels, is_owed and not is_settled)
    if latest := metrics.latest_publication(db, pipeline.name):
        midnight = datetime.combine(latest.business_date, time(), UTC)
        yield Sample("last_published_date_seconds", labels, midnight.timestamp())
        yield Sample("last_published_at_seconds", labels, latest.at.timestamp())
        yield Sample("last_close_duration_seconds", labels, latest.seconds)
        for table, rows in metrics.rows_published(db, latest.id):
            yield Sample("published_rows", labels | {"table": table}, rows)


def _airflow() -> Iterator[Sample]:
    with connect_metadata() as db:
        db.execute("set statement_timeout = '5s'")
        heartbeats = "select job_type, extract(epoch from now() - max(latest_heartbeat)) from job group by 1"
        ages: dict[str, float] = dict(db.execute(heartbeats).fetchall())
        for job_type, component in _COMPONENTS.items():
            yield Sample("airflow_heartbeat_age_seconds", {"component": component}, ages.get(job_type, float("inf")))
        ((lag, import_errors),) = db.execute(
            """select coalesce(extract(epoch from now() - min(queued_dttm)), 0), (select count(*) from import_error)
            from task_instance where state = 'queued'"""
        )
        yield Sample("airflow_scheduler_lag_seconds", {}, lag)
        yield Sample("airflow_import_errors", {}, import_errors)
        for pool, slots, used, waiting in db.execute(
            """select slot_pool.pool, slots, coalesce(sum(pool_slots) filter (where state <> 'scheduled'), 0),
                count(*) filter (where state = 'scheduled')
            from slot_pool left join task_instance task
                on task.pool = slot_pool.pool and state in ('scheduled', 'queued', 'running')
            group by 1, 2"""
        ):
            yield Sample("airflow_pool_slots", {"pool": pool}, slots)
            yield Sample("airflow_pool_used_slots", {"pool": pool}, used)
            yield Sample("airflow_pool_waiting_tasks", {"pool": pool}, waiting)


def serve(scope: str) -> None:
    """`scope` is all, or ledgers beside an Airflow that is not the chart's."""
    registry = CollectorRegistry()
    registry.register(Exporter(readable_pipelines(), partial(datetime.now, UTC), airflow=scope == "all"))
    start_http_server(PORT, registry=registry)
    threading.Event().wait()
