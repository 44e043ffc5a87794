"""The settings and parts from which the files in dags/ put their DAGs together."""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, AssetAny, Param, TaskGroup

from dayclose.airflow import catalog
from dayclose.airflow.backfills import ORDERED_TAG
from dayclose.airflow.close import asset_of
from dayclose.airflow.feed import LOADED
from dayclose.airflow.phases import Ingest, Wait
from dayclose.airflow.settings import load_settings
from dayclose.airflow.timetable import BusinessDates, Deadlines
from dayclose.airflow.upstream import WaitForTask
from dayclose.plan.graph import load_baked_graph
from dayclose.plan.windows import reads_the_past
from dayclose.spec.pipeline import Pipeline

_DATE = {"format": "date", "title": "Business date"}
_OPTIONAL_DATE = Param(None, type=["null", "string"], description="By default, the latest that is due.", **_DATE)


def _task_defaults(**own: Any) -> dict[str, Any]:
    settings = load_settings()
    return {
        "retries": settings.retries,
        "retry_delay": timedelta(seconds=settings.retry_delay_seconds),
        "retry_exponential_backoff": 2,
        "max_retry_delay": timedelta(minutes=15),
        "weight_rule": "absolute",
        **own,
    }


def close_dag(pipeline: Pipeline) -> DAG:
    reload = Param(
        False, type="boolean", description="In a backfill, read the sources again instead of the kept loads."
    )
    return DAG(
        pipeline.name,
        description=f"Closes one business date of {pipeline.name}",
        schedule=BusinessDates(pipeline.schedule),
        catchup=False,
        params={"date": _OPTIONAL_DATE, "reload": reload},
        default_args=_task_defaults(pipeline=pipeline.name, pool=load_settings().pools.eod),
        # Dates that wait for an earlier one hold no worker, and must leave room for its repair.
        max_active_runs=64,
        max_active_tasks=1000,
        tags=["close", *[ORDERED_TAG] * reads_the_past(load_baked_graph(pipeline.folder))],
    )


def waits(pipeline: Pipeline) -> list[Any]:
    """Nothing, if there is nothing to wait for or to load: the build then opens the run, a pod sooner."""
    if not (pipeline.wait or pipeline.sources or catalog.upstreams_of(pipeline)):
        return []
    return [Wait(task_id="wait")]


def task_waits(pipeline: Pipeline) -> list[Any]:
    return [
        WaitForTask(task_id=f"wait_{position + 1}_for_{wait.task.dag_id}"[:200], position=position)
        for position, wait in enumerate(pipeline.wait)
        if wait.task
    ]


def ingests(pipeline: Pipeline) -> list[Any]:
    if not pipeline.sources:
        return []
    with TaskGroup("ingest", ui_color="#eef5fb") as group:
        for source in pipeline.sources:
            Ingest(task_id=source, source=source)
    return [group]


def loaded_after(*stages: list[Any]) -> EmptyOperator:
    """Runs the stages that have tasks one after another, and returns the task that follows them all."""
    loaded = EmptyOperator(task_id=LOADED)
    present = [*filter(None, stages), [loaded]]
    for earlier, later in pairwise(present):
        for task in earlier:
            task >> later
    return loaded


def has_announcements(pipeline: Pipeline) -> bool:
    after = pipeline.after_publish
    return bool(after.refresh or after.trigger or any("success" in alert.on for alert in pipeline.alerts))


def deadline_dag(pipeline: Pipeline) -> DAG:
    return DAG(
        f"{pipeline.name}__deadline",
        description=f"Alerts if {pipeline.name} has not published by its deadline",
        schedule=Deadlines(pipeline.schedule),
        catchup=False,
        params={"date": _OPTIONAL_DATE},
        default_args=_task_defaults(pipeline=pipeline.name, priority_weight=2),
        allowed_run_types=["scheduled", "manual"],
        is_paused_upon_creation=False,
        tags=["deadline"],
    )


def follow_dag(pipeline: Pipeline) -> DAG:
    watched = catalog.upstreams_of(pipeline) + [pipeline.name] * reads_the_past(load_baked_graph(pipeline.folder))
    return DAG(
        f"{pipeline.name}__follow",
        description=f"Starts {pipeline.name} for each date that its upstream pipelines have all published",
        schedule=AssetAny(*map(asset_of, watched)),
        default_args=_task_defaults(pipeline=pipeline.name),
        max_active_runs=1,
        is_paused_upon_creation=False,
        tags=["follow"],
    )


def request_dag(name: str, description: str, params: dict[str, Param]) -> DAG:
    """A DAG that a person starts, for any pipeline."""
    names = [pipeline.name for pipeline in catalog.pipelines()]
    # Without a default, Airflow makes a field required.
    return DAG(
        f"dayclose_{name}",
        description=description,
        schedule=None,
        params={"pipeline": Param(type="string", enum=names or [""]), "date": Param(type="string", **_DATE), **params},
        default_args=_task_defaults(pool=load_settings().pools.adhoc, priority_weight=0),
        is_paused_upon_creation=False,
        tags=["request"],
    )
