"""The waits that hold no worker. A trigger only wakes its task, which looks again and decides."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any

from airflow.triggers.base import BaseTrigger, TriggerEvent

from dayclose.airflow import catalog, runtime
from dayclose.airflow.kube import Pod
from dayclose.airflow.ledger import ledger
from dayclose.airflow.timetable import logical_date
from dayclose.plan.graph import load_baked_graph
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import following, watch
from dayclose.warehouse.database import Database
from dayclose.warehouse.dates import open_earlier_date

_DATES_LOOKED_BACK = 31


class Polling(BaseTrigger):
    """Fires once `is_over`, or at the Unix time `until`."""

    def __init__(self, *, until: float | None = None, **subject: Any) -> None:
        super().__init__()
        self.until, self.subject = until, subject

    def is_over(self) -> bool:
        raise NotImplementedError

    def serialize(self) -> tuple[str, dict[str, Any]]:
        return f"{self.__module__}.{type(self).__name__}", {"until": self.until, **self.subject}

    async def run(self) -> AsyncIterator[TriggerEvent]:
        began, last_fault = time.time(), ""
        while self.until is None or time.time() < self.until:
            try:
                if await asyncio.to_thread(self.is_over):
                    break
            except Exception as error:  # a restart of the warehouse, Vault or an API server must not end the wait
                if str(error) != last_fault:
                    self.log.warning("Could not look, and will again: %s", last_fault := str(error))
            pause = min(1 + (time.time() - began) / 60, 15)
            await asyncio.sleep(min(pause, self.until - time.time()) if self.until else pause)
        yield TriggerEvent("look again")

    @cached_property
    def pipeline(self) -> Pipeline:
        return catalog.find(self.subject["pipeline"])

    @property
    def day(self) -> date:
        return date.fromisoformat(self.subject["day"])


class PodEndedOrLate(Polling):
    """Takes `pod`, `namespace`, `pipeline`, `key`, and `seen`: the last late event that was reported."""

    @cached_property
    def pod(self) -> Pod:
        return Pod(self.subject["pod"], self.subject["namespace"])

    def is_over(self) -> bool:
        if self.pod.look().ending:
            return True
        with ledger(self.pipeline.warehouse) as db:
            late = watch.late_events(db, self.pipeline.name, self.subject["key"])
        return max(late, default=0) > self.subject["seen"]

    async def on_kill(self) -> None:
        with suppress(Exception):
            await asyncio.to_thread(self.pod.delete)


def open_date(db: Database, pipeline: Pipeline, day: date, *, of_upstreams: bool) -> tuple[str, date] | None:
    """The pipeline and the date that a build waits for: another pipeline's, or an earlier one of its own."""
    if of_upstreams:
        upstreams = following.followed_tables(db, pipeline.name, load_baked_graph(pipeline.folder)).values()
        return following.open_upstream_date(db, upstreams, day)
    earlier = open_earlier_date(db, pipeline, day)
    return (pipeline.name, earlier) if earlier else None


class PastSettled(Polling):
    """Takes `pipeline`, `day`, `in_backfill` and `of_upstreams`."""

    def is_over(self) -> bool:
        if self.subject["in_backfill"] and self.earlier_run_is_unfinished():
            return False
        with ledger(self.pipeline.warehouse) as db:
            return open_date(db, self.pipeline, self.day, of_upstreams=self.subject["of_upstreams"]) is None

    def earlier_run_is_unfinished(self) -> bool:
        """The ledger cannot know of a backfill's runs that have yet to begin, or that will replace a publication."""
        calendar, days = self.pipeline.calendar, [self.day]
        for _ in range(_DATES_LOOKED_BACK):
            days.append(calendar.previous(days[-1]))
        return runtime.is_unfinished_on(
            self.pipeline.name, "publish", [logical_date(calendar, day) for day in days[1:]]
        )
