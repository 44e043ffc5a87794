"""Finds out why a run failed."""

from dataclasses import dataclass
from typing import Any

from airflow.sdk import DAG, Context
from airflow.sdk.exceptions import AirflowSkipException

from dayclose.airflow import runtime
from dayclose.airflow.close import Close
from dayclose.airflow.task import FAILURE, CloseTask
from dayclose.errors import Refused

_BY_HAND = "someone marked the run as ended before it had published"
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
    return Failure("publish", _BY_HAND) if _was_stopped(states) else None


def _was_stopped(states: dict[str, str | None]) -> bool:
    return all(states.get(task, "skipped") == "skipped" for task in ("publish", "test"))


class FailIfStopped(CloseTask):
    """Marking a run as failed only skips its waiting tasks. After a teardown, Airflow would call it a success."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.as_teardown(on_failure_fail_dagrun=True)

    def work(self, close: Close, context: Context) -> None:
        if _was_stopped(runtime.task_states(close.dag_id, close.run_id)):
            raise Refused(f"{close}: {_BY_HAND}")
        raise AirflowSkipException("Nobody stopped this run.")
