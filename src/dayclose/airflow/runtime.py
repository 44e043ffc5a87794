"""Questions and requests to Airflow, from a task or from a trigger's thread."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from airflow.sdk import Context
from airflow.sdk.exceptions import ErrorType
from airflow.sdk.execution_time import task_runner
from airflow.sdk.execution_time.comms import GetPreviousTI, TriggerDagRun
from airflow.sdk.execution_time.xcom import XCom

from dayclose.errors import PassingFault

FINISHED = ("success", "failed", "skipped", "upstream_failed", "removed")


def task_states(dag_id: str, run_id: str, task_ids: list[str] | None = None) -> dict[str, str | None]:
    runs = task_runner.RuntimeTaskInstance.get_task_states(dag_id=dag_id, run_ids=[run_id], task_ids=task_ids)
    return runs.get(run_id, {})


def is_unfinished_on(dag_id: str, task_id: str, logical_dates: list[datetime]) -> bool:
    ask = task_runner.RuntimeTaskInstance.get_task_states
    runs = ask(dag_id=dag_id, task_ids=[task_id], logical_dates=logical_dates)
    return any(states[task_id] not in FINISHED for states in runs.values())


def last_task_before(dag_id: str, task_id: str, moment: datetime) -> Any:
    """The task in the DAG's run with the latest logical date before `moment`, or None."""
    question = GetPreviousTI(dag_id=dag_id, task_id=task_id, logical_date=moment)
    return task_runner.SUPERVISOR_COMMS.send(question).task_instance


def xcom(dag_id: str, run_id: str, task_id: str, key: str) -> Any:
    return XCom.get_one(dag_id=dag_id, run_id=run_id, task_id=task_id, key=key)


def start_run(dag_id: str, run_id: str, conf: dict[str, Any]) -> bool:
    """Starts the run unless it exists, and says whether it did."""
    answer = task_runner.SUPERVISOR_COMMS.send(TriggerDagRun(dag_id=dag_id, run_id=run_id, conf=conf))
    error = getattr(answer, "error", None)
    if error not in (None, ErrorType.DAGRUN_ALREADY_EXISTS):
        raise PassingFault(f"Airflow did not start {dag_id}: {answer.detail}")
    return error is None


def turn(context: Context) -> int:
    """A number that stays the same over a task's retries, and changes when someone clears it."""
    return context["ti"].max_tries


def remembered(context: Context, key: str, compute: Callable[[], Any]) -> Any:
    """Computes a value once, however often the task is retried or deferred, until it is cleared."""
    store = context["task_state_store"]
    stored = store.get(key)
    if not stored or stored["turn"] != turn(context):
        store.set(key, stored := {"turn": turn(context), "value": compute()})
    return stored["value"]
