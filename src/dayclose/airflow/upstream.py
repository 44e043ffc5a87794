"""Waits for what other DAGs do: a task of theirs, or the publication of a date."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from airflow.sdk import BaseOperator, Context
from airflow.sdk.exceptions import AirflowRescheduleException

from dayclose.airflow import catalog, runtime
from dayclose.airflow.alerts import Notice, send_once
from dayclose.airflow.close import Close
from dayclose.airflow.ledger import ledger
from dayclose.airflow.task import CloseTask
from dayclose.errors import Refused
from dayclose.plan.graph import load_baked_graph
from dayclose.plan.windows import reads_the_past
from dayclose.warehouse import watch


class WaitForTask(CloseTask):
    def __init__(self, *, position: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.position = position

    def work(self, close: Close, context: Context) -> None:
        pipeline, wait = close.pipeline, close.pipeline.wait[self.position]
        assert wait.task
        if close.uses_kept_loads:
            with ledger(pipeline.warehouse) as db:
                if watch.published_by(db, [pipeline.name], close.day):
                    return
        zone = ZoneInfo(pipeline.schedule.timezone if pipeline.schedule else "UTC")
        day = pipeline.calendar.starts_at(close.day).astimezone(zone).date() - timedelta(days=wait.task.days_before)
        first, last = (datetime.combine(day + timedelta(days), time(), zone) for days in (0, 1))
        found = runtime.last_task_before(wait.task.dag_id, wait.task.task_id, last)
        state = (found.state or "not started") if found and found.logical_date >= first else "in no run of that day"
        if state == "success":
            return
        lacking = f"the task {wait.task.task_id} of {wait.task.dag_id}, for {day}, is {state}"
        now = datetime.now(UTC)
        began = datetime.fromisoformat(runtime.remembered(context, "began", now.isoformat))
        if now >= began + wait.timeout:
            raise Refused(f"{close}: gave up after the timeout of {wait.timeout}: {lacking}")
        moments = [now + wait.poll, began + wait.timeout]
        if wait.warn_after is not None and now < began + wait.warn_after:
            moments.append(began + wait.warn_after)
        elif wait.warn_after is not None:
            cause = runtime.remembered(context, "late", lambda: f"still waiting after {wait.warn_after}: {lacking}")
            send_once(context, close, Notice.late(close, self.task_id, cause))
        self.log.info("Waiting: %s", lacking)
        # Rescheduled, not deferred: Airflow's triggers cannot read the answer to last_task_before.
        raise AirflowRescheduleException(min(moments))


class StartDueCloses(BaseOperator):
    """Asset events only wake it. The ledger says which dates are due, and the run ids make each start only once."""

    def __init__(self, *, pipeline: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.pipeline = pipeline

    def execute(self, context: Context) -> None:
        pipeline = catalog.find(self.pipeline)
        extras = (event.extra for event in context["dag_run"].consumed_asset_events)
        announced = [date.fromisoformat(extra["date"]) for extra in extras if extra and "date" in extra]
        with ledger(pipeline.warehouse) as db:
            ready = watch.dates_to_follow(db, pipeline.name, catalog.upstreams_of(pipeline), announced)
        due = [each for each in ready if pipeline.calendar.is_business_date(each.business_date)]
        if reads_the_past(load_baked_graph(pipeline.folder)):
            due = due[:1]  # its publication wakes this task for the next
        if not due:
            self.log.info("%s has no date due", pipeline.name)
        for each in due:
            day = each.business_date.isoformat()
            if runtime.start_run(pipeline.name, f"after__{day}__{each.cause}", {"date": day}):
                self.log.info("Started the close of %s %s", pipeline.name, day)
