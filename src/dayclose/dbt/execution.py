"""Runs `dbt build` on chosen nodes, and reports each result as it comes."""

import logging
import re
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from dayclose.dbt import internals, lineage
from dayclose.dbt.literals import with_official_names
from dayclose.dbt.project import Project
from dayclose.errors import PassingFault, Refused
from dayclose.plan.build import BuildOptions

log = logging.getLogger(__name__)

_TAG = "dayclose_chosen"
# dbt passes on only the text of a database error.
_PASSING = re.compile(
    "server closed the connection|terminating connection|connection to server .* failed|could not translate host"
    "|connection already closed|SSL (connection has been closed|SYSCALL)|could not (receive data|send data|serialize)"
    "|deadlock detected|due to (lock timeout|user request)|No space left|out of (shared )?memory"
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


def execute(
    project: Project, chosen: Collection[str], day: date, options: BuildOptions, report: Callable[[Outcome], None]
) -> None:
    """Raises only for what is no node's fault, such as a failed on-run hook."""
    resources = lineage.resources(project.manifest)
    _mark(project, resources, chosen)
    pending, lock = set(chosen), threading.Lock()

    def finish(key: str, status: str, message: str | None, failures: int | None, seconds: float) -> None:
        with lock:
            if key in pending:
                now = datetime.now(UTC)
                status = status if status in ("success", "pass", "warn", "fail", "skipped") else "error"
                sql = getattr(resources[key], "compiled_code", None)
                report(Outcome(key, status, message or None, failures, sql, now - timedelta(seconds=seconds), now))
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

    flags = ["--select", f"tag:{_TAG}", "--indirect-selection", "empty", "--no-write-json", "--use-fast-test-edges"]
    flags += ["--fail-fast" if options.fail_fast else "--no-fail-fast"]
    official_names = internals.rewriting_compiled_sql(lambda sql: with_official_names(sql, project.official_schemas))
    with internals.microbatch_clock(day), internals.workspace_schemas_on_request(), official_names:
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
        raise error(f"{project.pipeline.name} {day}: dbt failed: {fault}")


def _mark(project: Project, resources: dict[str, Any], chosen: Collection[str]) -> None:
    nodes = project.graph.nodes
    seeds = [key for key in chosen if nodes[key].kind == "seed"]
    for key, node in nodes.items():
        resource = resources[key]
        if key in chosen:
            tagged = resource.config if node.kind == "unit_test" else resource
            tagged.tags = [*([tagged.tags] if isinstance(tagged.tags, str) else tagged.tags), _TAG]
        if node.kind in ("model", "snapshot", "test"):
            # Wait for what a source names, and for the seeds, which some projects find by name.
            is_root = all(nodes[parent].kind in ("source", "seed") for parent in node.parents)
            first = seeds if is_root and not (node.is_test and node.parents) else []
            known = resource.depends_on.nodes
            resource.depends_on.nodes = list(dict.fromkeys([*known, *node.parents, *first]))
