"""Gives backfills their pool, and keeps those of ordered pipelines from deadlocking.

Airflow has no setting for either, so this is the one module that touches its tables.
"""

from typing import Any

from airflow.models import DagRun, DagTag, TaskInstance
from airflow.models.backfill import BackfillDagRun
from airflow.policies import hookimpl
from sqlalchemy import Connection, event, select, update
from sqlalchemy.orm import object_session

from dayclose.airflow.settings import load_settings

ORDERED_TAG = "dates in order"


@hookimpl
def task_instance_mutation_hook(task_instance: TaskInstance, dag_run: DagRun | None) -> None:
    """Airflow calls this when it retries or clears a task, having put the task back into its usual pool."""
    if dag_run is None or dag_run.run_type != "backfill":
        return
    pools = load_settings().pools
    if task_instance.pool == pools.eod:
        task_instance.pool = pools.backfill
    # Later dates may fill the backfill's max_active_runs while they wait for this one, so its repair runs outside.
    if dag_run.state == "failed" and dag_run.backfill_id and _is_ordered(object_session(dag_run), dag_run.dag_id):
        dag_run.backfill_id = None


@event.listens_for(BackfillDagRun, "before_insert")
def _on_joining_a_backfill(_: Any, connection: Connection, member: BackfillDagRun) -> None:
    run = connection.execute(select(DagRun.dag_id, DagRun.run_id).where(DagRun.id == member.dag_run_id)).first()
    if run is None:
        return
    pools = load_settings().pools
    connection.execute(
        update(TaskInstance.__table__)
        .where(TaskInstance.dag_id == run.dag_id, TaskInstance.run_id == run.run_id, TaskInstance.pool == pools.eod)
        .where(TaskInstance.state.is_(None))
        .values(pool=pools.backfill)
    )
    if _is_ordered(connection, run.dag_id):
        member.sort_ordinal = member.logical_date.toordinal()  # the scheduler starts the lowest first


def _is_ordered(database: Any, dag_id: str) -> bool:
    return bool(database.scalar(select(DagTag.name).where(DagTag.dag_id == dag_id, DagTag.name == ORDERED_TAG)))
