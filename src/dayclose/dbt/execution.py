"""Runs `dbt build` on chosen nodes, and reports each result as it comes."""

import logging
import re
import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from dbt_common.exceptions import DbtRuntimeError

from dayclose.dbt import internals, lineage
from dayclose.dbt.clock import snapshot_time
from dayclose.dbt.project import Project
from dayclose.errors import PassingFault, Refused
from dayclose.plan.build import BuildOptions
from dayclose.plan.graph import Graph
from dayclose.warehouse.workspace.guard import Guard

log = logging.getLogger(__name__)

# dbt passes on only the text of a database error.
_PASSING = re.compile(
    "server closed the connection|terminating connection|connection to server .* failed|could not translate host"
    "|connection already closed|SSL (connection has been closed|SYSCALL)|could not (receive data|send data|serialize)"
    "|deadlock detected|due to (lock timeout|user request)|No space left|out of (shared )?memory"
    "|could not connect to server|timeout expired|too many (clients|connections)"
    "|tuple concurrently (updated|deleted)|could not open relation with OID"
)


@dataclass(frozen=True)
class Outcome:
    node: str
    status: str
    message: str | None
    failures: int | None
    sql: str | None
    started_at: datetime
    finished_at: datetime


def is_passing_fault(message: str | None) -> bool:
    return bool(_PASSING.search(message or ""))


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """What a close puts around dbt's work."""

    guard: Guard
    standing: Mapping[str, str]
    """The status of each node that is not run."""
    now: datetime
    """The end of the business date."""
    since: datetime | None
    """The end of the previous close's."""
    clocked_snapshots: Collection[str]
    """Those that take their time from `now`."""
    after_model: Callable[[str, Callable[[str], None]], None]
    """Takes the node, and a way to run SQL on its connection."""
    report: Callable[[Outcome], None]


def execute(project: Project, chosen: Collection[str], options: BuildOptions, around: Surroundings) -> None:
    """Raises only for what is no node's fault, such as a failed on-run hook. Call it inside `guarded_connections`."""
    resources, code = lineage.resources(project.manifest), project.code
    pending, lock = set(chosen), threading.Lock()

    def finish(key: str, status: str, message: str | None, failures: int | None, seconds: float) -> None:
        with lock:
            if key in pending:
                now = datetime.now(UTC)
                status = status if status in ("success", "pass", "warn", "fail", "skipped") else "error"
                text, sql = code.without_env_values(message or "") or None, code.sql_to_record(resources[key])
                around.report(Outcome(key, status, text, failures, sql, now - timedelta(seconds=seconds), now))
                pending.remove(key)

    # dbt also reports each batch of a microbatch model as if it were the model, so count starts against ends.
    running = dict.fromkeys(chosen, 0)

    def listen(event: Any) -> None:
        name = event.info.name
        if name in ("NodeStart", "NodeFinished") and (key := event.data.node_info.unique_id) in running:
            with lock:
                running[key] += 1 if name == "NodeStart" else -1
                ended = not running[key]
            if ended:
                result = event.data.run_result
                finish(key, result.status, result.message, result.num_failures, result.execution_time)
        elif name == "JinjaLogInfo" or (name == "LogBatchResult" and event.info.level == "error"):
            log.info("%s", event.info.msg)

    clocks: dict[str, str] = {}

    def before(model: Any) -> None:
        if model.unique_id in around.clocked_snapshots:
            clocks[model.unique_id] = snapshot_time(model, around.now)

    def after(model: Any) -> None:
        try:
            around.after_model(model.unique_id, internals.execute)
        except Refused as refusal:
            raise DbtRuntimeError(str(refusal)) from None

    flags = ["--indirect-selection", "empty", "--no-write-json", "--use-fast-test-edges"]
    flags += ["--fail-fast" if options.fail_fast else "--no-fail-fast"]
    with (
        internals.running_only(chosen, _extra_edges(project.graph, chosen)),
        internals.hooks_as_after_a_whole_build(around.standing, runs_no_node=not chosen),
        internals.around_each_model(before, after),
        internals.microbatch_clock(around.now, around.since),
        internals.snapshot_clocks(clocks),
    ):
        outcome = project.dbt.invoke("build", *flags, manifest=project.manifest, callbacks=[listen])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception

    results = getattr(outcome.result, "results", [])
    for result in results:
        finish(result.node.unique_id, str(result.status), result.message, result.failures, result.execution_time)
    faults = [
        f"{result.node.name}: {result.message}"
        for result in results
        if result.node.resource_type == "operation" and result.status == "error"
    ]
    for fault in [*faults, *([str(outcome.exception)] if outcome.exception else [])]:
        error = PassingFault if is_passing_fault(fault) else Refused
        raise error(f"{around.guard.run}: dbt failed: {code.without_env_values(fault)}")


def _extra_edges(graph: Graph, chosen: Collection[str]) -> list[tuple[str, str]]:
    """A node waits for what its sources name, and for the seeds, which some projects find by name."""
    seeds = [key for key in chosen if graph.nodes[key].kind == "seed"]
    edges = []
    for node in graph.nodes.values():
        if node.kind in ("model", "snapshot", "test"):
            is_root = all(graph.nodes[parent].kind in ("source", "seed") for parent in node.parents)
            first = seeds if is_root and not (node.is_test and node.parents) else []
            edges += [(parent, node.id) for parent in (*node.parents, *first)]
    return edges
