"""A task per model, with no process of its own: a trigger reads the model's result from the ledger."""

import time
from collections.abc import AsyncIterator
from datetime import timedelta
from typing import Any

from airflow.sdk import BaseOperator, Context, TaskGroup
from airflow.sdk.definitions.param import ParamsDict
from airflow.sdk.exceptions import AirflowFailException
from airflow.triggers.base import (
    BaseTrigger,
    StartTriggerArgs,
    TaskFailedEvent,
    TaskSkippedEvent,
    TaskSuccessEvent,
    TriggerEvent,
)

from dayclose.airflow.feed import Feed, View
from dayclose.airflow.tiles import draw
from dayclose.plan.build import SOUND
from dayclose.plan.graph import load_baked_graph
from dayclose.spec.pipeline import Pipeline

_LEDGER_OUTAGE_SECONDS = 300
_EVENTS = {"success": TaskSuccessEvent, "failed": TaskFailedEvent, "skipped": TaskSkippedEvent}


def outcome(view: View, nodes: list[str]) -> tuple[str, str] | None:
    """The state of the task that shows these nodes, with the reason. None while it may still change."""
    if view.graph is None:
        if view.build_state == "success":
            return "failed", "The build task is green, but the ledger has no build by it."
        return ("skipped", "The close ended before dbt built anything.") if view.is_final else None
    expected = _expected(view, nodes)
    statuses = {key: view.results[key].status for key in expected if key in view.results}
    # A failed test is never retried, but an error may be a passing fault.
    if "fail" in statuses.values() or ("error" in statuses.values() and view.is_final):
        names = [view.graph.nodes[key].name for key, status in statuses.items() if status in ("fail", "error")]
        return "failed", f"Failed: {', '.join(names)}."
    if expected and all(statuses.get(key) in SOUND for key in expected):
        return "success", "Done."
    if not view.is_final:
        return None
    if not expected:
        return "skipped", "With this date's vars, dbt builds no such node."
    if len(statuses) < len(expected):
        return "failed", "The build ended, and the ledger has no result."
    return "skipped", "dbt skipped it, or a test of it, because something else failed."


def _expected(view: View, nodes: list[str]) -> list[str]:
    planned = view.graph.nodes if view.graph else {}
    return [
        key for node in nodes for key in (node, *view.tests.get(node, ())) if key in planned and planned[key].is_run
    ]


def describe(view: View, nodes: list[str]) -> list[str]:
    """A task's log. That of a group has the SQL of its failures only."""
    entries = []
    for key in _expected(view, nodes):
        if view.graph and (result := view.results.get(key)):
            node, entry = view.graph.nodes[key], f"{result.status}"
            if result.started_at and result.finished_at:
                seconds = (result.finished_at - result.started_at).total_seconds()
                entry += f" in {seconds:.2f} s, at {result.finished_at:%Y-%m-%d %H:%M:%S %Z}"
            entry += " (it stands from an earlier build)" if result.reused else ""
            entry += f": {result.message}" if result.message else ""
            if result.sql and (nodes == [key] or result.status in ("fail", "error", "warn")):
                entry += f"\n{result.sql.strip()}"
            entries.append(f"{node.kind} {node.name}: {entry}")
    return entries


class ModelResult(BaseTrigger):
    def __init__(self, pipeline: str, warehouse: str, nodes: list[str]) -> None:
        super().__init__()
        self.pipeline, self.warehouse, self.nodes = pipeline, warehouse, nodes

    def serialize(self) -> tuple[str, dict[str, Any]]:
        return f"{__name__}.ModelResult", {"pipeline": self.pipeline, "warehouse": self.warehouse, "nodes": self.nodes}

    async def run(self) -> AsyncIterator[TriggerEvent]:
        ti = self.task_instance
        feed = Feed.of(ti.dag_id, ti.run_id, self.pipeline, self.warehouse)
        view, readable_at = await feed.next(), time.monotonic()
        was_cleared_alone = view.is_final and ti.try_number > 1
        while not (ended := None if view.fault else outcome(view, self.nodes)):
            if not (view.fault and view.is_final):
                readable_at = time.monotonic()
            elif time.monotonic() - readable_at > _LEDGER_OUTAGE_SECONDS:
                ended = "failed", f"The build ended, and the ledger cannot be read: {view.fault}"
                break
            view = await feed.next()
        state, reason = ended
        if was_cleared_alone:
            self.log.warning(
                "Nothing was rebuilt, because this task was cleared alone. Below is the result that stands. "
                "To rebuild it, clear it with Downstream."
            )
        for entry in describe(view, self.nodes):
            self.log.info("%s", entry)
        (self.log.error if state == "failed" else self.log.info)("%s", reason)
        yield _EVENTS[state]()


class ModelTask(BaseOperator):
    """Begins to watch when the run does. Waiting for its parents' tasks would cost seconds for each level."""

    custom_operator_name = "dbt"
    ui_color = "#ffe9d6"
    start_from_trigger = True

    def __init__(self, *, pipeline_name: str, warehouse: str, nodes: list[str], **kwargs: Any) -> None:
        super().__init__(trigger_rule="always", retries=0, **kwargs)
        self.nodes = nodes
        self.params = ParamsDict()  # a copy of the form in every task would double what each trigger unpacks
        self.start_trigger_args = StartTriggerArgs(
            trigger_cls=f"{__name__}.ModelResult",
            trigger_kwargs={"pipeline": pipeline_name, "warehouse": warehouse, "nodes": nodes},
            next_method="execute",
            timeout=timedelta(days=14),
        )

    def execute(self, context: Context, event: Any = None) -> None:
        raise AirflowFailException("only the scheduler can start this task, which has no work of its own")


def models(pipeline: Pipeline) -> Any:
    """The tasks that show the pipeline's dbt project, as something to put between two others with >>."""
    tiles = draw(load_baked_graph(pipeline.folder), pipeline.dbt.graph)
    if not tiles:
        return []
    tasks: dict[str, ModelTask] = {}
    with TaskGroup("models", ui_color="#fff6ee") as group:
        for tile in tiles:
            tasks[tile.name] = ModelTask(
                task_id=tile.name, pipeline_name=pipeline.name, warehouse=pipeline.warehouse, nodes=tile.nodes
            )
            tasks[tile.name].set_upstream([tasks[parent] for parent in tile.parents])
    return group
