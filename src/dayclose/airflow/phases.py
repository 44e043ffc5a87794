"""A task for each phase of a close."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from airflow.sdk import AssetAlias, Context

from dayclose.airflow import catalog, runtime
from dayclose.airflow.alerts import Notice, send_once
from dayclose.airflow.close import Close, asset_of
from dayclose.airflow.failures import first_failure
from dayclose.airflow.feed import BUILD, LOADED, SINCE
from dayclose.airflow.ledger import ledger
from dayclose.airflow.models import ModelTask
from dayclose.airflow.pods import PodTask
from dayclose.airflow.triggers import PastSettled, PodEndedOrLate, open_date
from dayclose.errors import (
    ConfigError,
    DaycloseError,
    EarlierDateOpen,
    ParentChanged,
    Refused,
    ReleaseChanged,
    UpstreamDateOpen,
)
from dayclose.plan.build import SOUND
from dayclose.plan.graph import load_baked_graph
from dayclose.plan.windows import reads_the_past
from dayclose.spec.waits import Patience
from dayclose.warehouse import watch
from dayclose.warehouse.dates import states_of

PUBLICATION = "publication"
"""The XCom that tells `announce` whether readers now see something new as the latest date."""

_SHORT_WAIT_SECONDS = 10
_DAYS_TO_WAIT_FOR_THE_PAST = 7


class Wait(PodTask):
    """Its pod may wait for hours. The task frees its worker meanwhile, and reports what the pod finds late."""

    def work(self, close: Close, context: Context) -> None:
        pipeline = close.pipeline
        if upstreams := catalog.upstreams_of(pipeline):
            with ledger(pipeline.warehouse) as db:
                ready = watch.published_by(db, upstreams, close.day)
            if missing := ", ".join(name for name in upstreams if name not in ready):
                raise Refused(f"{close}: {missing} must publish that date first; this pipeline then follows by itself")
        arguments = close.phase("wait", *["--kept"] * close.uses_kept_loads)
        waits: list[Patience] = [wait for wait in pipeline.wait if not wait.task]
        waits += [source.file.wait for source in pipeline.sources.values() if source.file and source.file.wait]
        if not waits:
            self.run_pod(close, context, "wait", arguments)
            return

        before = runtime.remembered(context, "earlier-late", lambda: max(self._late(close), default=0))
        timeout = max(wait.timeout for wait in waits).total_seconds()
        pod = self.attach(close, context, "wait", arguments, "wait", waits=timeout)
        ending, late = self.follow(patience=0 if self.woken_by else _SHORT_WAIT_SECONDS), {}
        with suppress(DaycloseError):
            late = self._late(close)
        for message in dict.fromkeys(message for number, message in late.items() if number > before):
            send_once(context, close, Notice.late(close, self.task_id, message))
        if ending:
            self.conclude(context, ending)
            return
        self.log.info("Still waiting. The pod goes on looking, and this task frees its worker.")
        where: dict[str, Any] = {
            "pod": pod.name,
            "namespace": pod.namespace,
            "pipeline": pipeline.name,
            "key": close.key,
        }
        self.wait_for(PodEndedOrLate(**where, seen=max(late, default=before), until=time.time() + 3600))

    @staticmethod
    def _late(close: Close) -> dict[int, str]:
        with ledger(close.pipeline.warehouse) as db:
            return watch.late_events(db, close.pipeline.name, close.key)


class Ingest(PodTask):
    def __init__(self, *, source: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.source = source

    def work(self, close: Close, context: Context) -> None:
        options = [f"--source={self.source}", *["--kept"] * close.uses_kept_loads]
        self.run_pod(close, context, "ingest", close.phase("ingest", *options))


class Building(PodTask):
    def build(self, close: Close, context: Context, options: Sequence[str]) -> None:
        """Runs the build pod. While an earlier date is open it waits, with no worker, and then builds."""
        try:
            self.run_pod(close, context, "build", close.phase("build", *options))
        except EarlierDateOpen as refusal:
            of_upstreams = isinstance(refusal, UpstreamDateOpen)
            with ledger(close.pipeline.warehouse) as db:
                blocker = open_date(db, close.pipeline, close.day, of_upstreams=of_upstreams)
                state = states_of(db, blocker[0]).get(blocker[1]) if blocker else "running"
            # Another pipeline may simply be due later. If it is late, its own deadline says so.
            under_way = state in ("running", "waiting") or (of_upstreams and state is None)
            if not under_way:
                send_once(context, close, Notice.late(close, self.task_id, str(refusal)))
            self.wait_for_the_past(close, context, str(refusal), of_upstreams=of_upstreams)

    def wait_for_the_past(self, close: Close, context: Context, why: str, *, of_upstreams: bool = False) -> None:
        until = runtime.remembered(context, "past", lambda: time.time() + _DAYS_TO_WAIT_FOR_THE_PAST * 86400)
        if time.time() >= until:
            raise Refused(f"gave up after {_DAYS_TO_WAIT_FOR_THE_PAST} days: {why}")
        self.log.info("Waiting, and going on by itself once that date is settled: %s", why)
        self.wait_for(_past_of(close, until, of_upstreams=of_upstreams))


def _past_of(close: Close, until: float | None = None, *, of_upstreams: bool = False) -> PastSettled:
    in_backfill = close.kind == "backfill"
    return PastSettled(
        pipeline=close.pipeline.name,
        day=close.day.isoformat(),
        in_backfill=in_backfill,
        of_upstreams=of_upstreams,
        until=until,
    )


class Build(Building):
    """Starts as soon as the loads are in. It is downstream of the models so that clearing one of them clears it."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(task_id=BUILD, trigger_rule="one_success", **kwargs)

    def work(self, close: Close, context: Context) -> None:
        states = runtime.task_states(close.dag_id, close.run_id)
        if states[LOADED] != "success":
            raise ConfigError(f"{close}: a model was marked as a success before the loads were in; clear the run")
        with ledger(close.pipeline.warehouse) as db:
            last = watch.last_build(db, close.pipeline.name, close.key)
            since = runtime.remembered(context, SINCE, lambda: last)
            redone = watch.statuses(db, last) if last > since else {}
            planned = watch.planned_graph(db, last).nodes if since else {}
        context["ti"].xcom_push(SINCE, since)

        is_ordered_backfill = close.kind == "backfill" and reads_the_past(load_baked_graph(close.pipeline.folder))
        if is_ordered_backfill and _past_of(close).earlier_run_is_unfinished():
            self.wait_for_the_past(close, context, f"{close}: an earlier date of the backfill has not ended")
        cleared = [
            node
            for task in self.dag.tasks
            if isinstance(task, ModelTask) and states.get(task.task_id) not in runtime.FINISHED
            for node in task.nodes
            if node in planned and redone.get(node) not in SOUND
        ]
        self.build(close, context, ["--rebuild", *cleared] if cleared else [])


class Checked(Building):
    """Runs its phases on a finished build. If the release or the past has changed since, it builds again first."""

    phases: Sequence[str]

    def run_phases(self, close: Close, context: Context) -> dict[str, Any]:
        store = context["task_state_store"]
        if store.get("rebuilding") != runtime.turn(context):
            try:
                return self.run_pod(close, context, self.phases[-1], close.phase(self.phases[-1]))
            except (ReleaseChanged, ParentChanged) as refusal:
                if close.kind == "adhoc":  # what was asked for, and perhaps approved, was asked of the old state
                    raise Refused(str(refusal)) from None
                self.log.warning("Building again: %s", refusal)
                store.set("rebuilding", runtime.turn(context))
        self.build(close, context, [])
        store.delete("rebuilding")
        return [self.run_pod(close, context, phase, close.phase(phase)) for phase in self.phases][-1]


class Gate(Checked):
    phases = ("gate",)

    def work(self, close: Close, context: Context) -> None:
        self.run_phases(close, context)


class Publish(Checked):
    phases = ("gate", "publish")

    def __init__(self, *, pipeline: str | None = None, **kwargs: Any) -> None:
        super().__init__(pipeline=pipeline, outlets=[outlet_of(pipeline)], **kwargs)

    def work(self, close: Close, context: Context) -> None:
        report = self.run_phases(close, context)
        emit(self, close, context, report["publication"], is_latest=report["latest"])


def outlet_of(pipeline: str | None) -> Any:
    return asset_of(pipeline) if pipeline else AssetAlias("dayclose")


def emit(task: PodTask, close: Close, context: Context, publication: int, *, is_latest: bool) -> None:
    event, extra = context["outlet_events"][outlet_of(task.pipeline)], {"date": close.day.isoformat()}
    if task.pipeline:
        event.extra = extra
    else:
        event.add(asset_of(close.pipeline.name), extra=extra)
    context["ti"].xcom_push(PUBLICATION, {"id": publication, "is_latest": is_latest})


class Teardown(PodTask):
    """Runs whatever happened, and has no say in the run's state."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.as_teardown()

    def work(self, close: Close, context: Context) -> None:
        self.stop_abandoned_pods(close)
        failure = first_failure(self.dag, close)
        options = [f"--failure={failure.task_id}: {failure.cause}"] if failure else []
        self.run_pod(close, context, "teardown", close.phase("teardown", *options), duty="publish")
