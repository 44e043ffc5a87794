"""The tasks that tell people and other systems how a close went."""

import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from airflow.sdk import Context

from dayclose.airflow import runtime
from dayclose.airflow.alerts import Notice, post, send_once
from dayclose.airflow.close import Close
from dayclose.airflow.failures import first_failure
from dayclose.airflow.feed import BUILD, SINCE
from dayclose.airflow.ledger import airflow_connection, ledger
from dayclose.airflow.models import ModelTask
from dayclose.airflow.phases import PUBLICATION
from dayclose.airflow.task import CloseTask
from dayclose.errors import DaycloseError, PassingFault
from dayclose.plan.order import PUBLISHED
from dayclose.warehouse import watch


def _insist(faults: list[str]) -> None:
    if faults:
        raise PassingFault("; ".join(faults))


class AlertOnFailure(CloseTask):
    """Runs once a task has failed for good. Like a teardown, it has no say in the run's state."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.as_teardown()
        self.trigger_rule = "one_failed"

    def work(self, close: Close, context: Context) -> None:
        if not (failure := first_failure(self.dag, close)):
            self.log.info("No task is failed any more.")
            return
        task, mend = failure.task_id, close.command_to_run_again
        if task == BUILD:
            with suppress(DaycloseError):  # the warehouse may be what failed
                task = self._failed_model(close) or task
        elif task == "announce":
            moment = context["dag_run"].logical_date
            only = ["--task-regex", f"^{re.escape(task)}$", "--only-failed", "--yes"]
            window = ["--start-date", moment.isoformat(), "--end-date", moment.isoformat()] if moment else []
            mend = shlex.join(["airflow", "tasks", "clear", close.dag_id, *only, *window])
        notice = Notice.about(close, "failure", task=task, cause=failure.cause, log_url=close.log_url(task), mend=mend)
        _insist(send_once(context, close, notice))

    def _failed_model(self, close: Close) -> str | None:
        since = runtime.xcom(close.dag_id, close.run_id, BUILD, SINCE)
        with ledger(close.pipeline.warehouse) as db:
            attempt = watch.last_build(db, close.pipeline.name, close.key)
            if since is None or attempt <= since:
                return None
            nodes, statuses = watch.planned_graph(db, attempt).nodes, watch.statuses(db, attempt)
        tasks = {node: task.task_id for task in self.dag.tasks if isinstance(task, ModelTask) for node in task.nodes}
        failed = (nodes[key] for key, status in statuses.items() if status in ("fail", "error"))
        return next((tasks.get(node.owner or node.id) for node in failed), None)


class Announce(CloseTask):
    """Refreshes BI, starts other DAGs and sends the success notice, if the latest date was published."""

    def work(self, close: Close, context: Context) -> None:
        (publisher,) = self.upstream_task_ids
        publication = runtime.xcom(close.dag_id, close.run_id, publisher, PUBLICATION)
        if not publication or not publication["is_latest"]:
            self.log.info("%s: nothing new was published as the latest date, so nobody is told", close)
            return
        send_once(context, close, Notice.about(close, "success", log_url=close.log_url(publisher)))
        after, body = close.pipeline.after_publish, {"pipeline": close.pipeline.name, "date": close.day.isoformat()}
        run_id = f"after__{close.pipeline.name}__{close.day}__{publication['id']}"
        steps: list[Callable[[], Any]] = [
            partial(self._refresh, each.connection, each.path, body) for each in after.refresh
        ]
        steps += [partial(runtime.start_run, dag_id, run_id, body) for dag_id in after.trigger]
        faults = []
        for number, step in enumerate(steps):
            try:
                runtime.remembered(context, f"step-{number}", step)
            except DaycloseError as error:
                faults.append(f"{close} is published, but {error}")
        _insist(faults)

    @staticmethod
    def _refresh(conn_id: str, path: str, body: dict[str, str]) -> None:
        post(airflow_connection(conn_id), body, path)


class CheckDeadline(CloseTask):
    def work(self, close: Close, context: Context) -> None:
        try:
            with ledger(close.pipeline.warehouse) as db:
                found = watch.date_state(db, close.pipeline.name, close.day)
        except DaycloseError as error:
            if context["ti"].try_number <= context["ti"].max_tries - self.retries + 1 and self.retries:
                raise PassingFault(str(error)) from None
            found = watch.DateState("unknown", None, f"the ledger cannot be read: {error}")
        if found and found.state in (*PUBLISHED, "skipped"):
            self.log.info("%s is %s", close, found.state)
            return
        cause = "its close never started; is the DAG paused or broken, or is an upstream pipeline late?"
        if found:
            cause = f"its close is {found.state}" + (f": {found.message}" if found.message else "")
        is_under_way = found and found.state in ("running", "waiting")
        notice = Notice.about(
            close,
            "deadline",
            task=found.phase.replace(":", ".") if found and found.phase else None,
            cause=cause,
            log_url=close.dag_url(close.pipeline.name),
            mend=("let it finish, or start it afresh: " if is_under_way else "") + close.command_to_run_again,
        )
        _insist(send_once(context, close, notice))
