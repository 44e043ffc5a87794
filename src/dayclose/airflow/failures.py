"""Finds out why a run failed."""

from dataclasses import dataclass

from airflow.sdk import DAG

from dayclose.airflow import runtime
from dayclose.airflow.close import Close
from dayclose.airflow.task import FAILURE, CloseTask

_SILENT = "it ended without a word: it was marked as failed, or its worker was lost or stopped on the last try"


@dataclass(frozen=True)
class Failure:
    task_id: str
    cause: str


def first_failure(dag: DAG, close: Close) -> Failure | None:
    states = runtime.task_states(close.dag_id, close.run_id)
    for task in dag.tasks:
        if isinstance(task, CloseTask) and not task.is_teardown and states.get(task.task_id) == "failed":
            return Failure(task.task_id, runtime.xcom(close.dag_id, close.run_id, task.task_id, FAILURE) or _SILENT)
    return None
