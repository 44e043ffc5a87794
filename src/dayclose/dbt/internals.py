"""Every use of what dbt does not promise to keep. The tests compare each with plain dbt."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from typing import Any
from unittest.mock import patch

from dbt.adapters.factory import get_adapter_by_type
from dbt.artifacts.schemas.results import RunStatus, TestStatus
from dbt.artifacts.schemas.run import RunResult
from dbt.compilation import Linker
from dbt.graph import Graph, NodeSelector, parse_difference
from dbt.materializations.incremental.microbatch import MicrobatchBuilder
from dbt.task.freshness import FreshnessRunner
from dbt.task.run import ModelRunner, RunTask
from dbt.task.runnable import GraphRunnableTask
from dbt_common.clients.jinja import BaseMacroGenerator
from dbt_common.events.contextvars import get_node_info, task_contextvars

_STATUSES = {"success": RunStatus.Success, "pass": TestStatus.Pass, "warn": TestStatus.Warn, "waived": TestStatus.Warn}
_SNAPSHOT_CLOCK = "macro.dbt_postgres.postgres__snapshot_get_time"


def _config() -> Any:
    """The project and profile of the latest invocation."""
    return get_adapter_by_type("postgres").config


def select(manifest: Any, selection: str | None, exclusion: str | None = None) -> set[str]:
    """The ids that `--select` and `--exclude` choose, with no selection meaning the project's default."""
    config = _config()
    default = None if selection or exclusion else config.get_default_selector_name()
    if not (selection or exclusion or default):
        return {*manifest.nodes, *manifest.sources, *manifest.unit_tests, *manifest.functions}
    linker = Linker()
    linker.link_graph(manifest)
    include, exclude = ([each] if each else None for each in (selection, exclusion))
    spec = config.get_selector(default) if default else parse_difference(include, exclude)
    with task_contextvars(project_root=config.project_root):
        return set(NodeSelector(Graph(linker.graph), manifest).select_nodes(spec, warn_on_no_nodes=False)[0])


def is_quoted(part: str) -> bool:
    return _config().quoting[part]


def project_vars() -> dict[str, Any]:
    return _config().vars.to_dict()


def project_settings() -> tuple[Any, ...]:
    """Those that can change any node's SQL."""
    config = _config()
    return config.target_name, config.dispatch, config.quoting


def current_node() -> str | None:
    return get_node_info().get("unique_id")


def execute(sql: str) -> Any:
    """Runs SQL on the connection of the node that this thread is building, and commits. Returns the rows."""
    adapter = get_adapter_by_type("postgres")
    _, table = adapter.execute(sql, auto_begin=True, fetch=True)
    adapter.commit_if_has_connection()
    return table.rows


@contextmanager
def running_only(chosen: Collection[str], extra_edges: Iterable[tuple[str, str]]) -> Iterator[None]:
    """Tags and dependencies would do the same, but packages copy those into their tables."""
    link_graph = Linker.link_graph

    def select_chosen(selector: Any, *_: Any, **__: Any) -> set[str]:
        return selector.filter_selection(set(chosen))

    def link_with_extra_edges(linker: Any, manifest: Any) -> None:
        link_graph(linker, manifest)
        linker.graph.add_edges_from(extra_edges)

    with (
        patch.object(NodeSelector, "get_selected", select_chosen),
        patch.object(Linker, "link_graph", link_with_extra_edges),
    ):
        yield


@contextmanager
def hooks_as_after_a_whole_build(standing: Mapping[str, str], *, runs_no_node: bool) -> Iterator[None]:
    """Lets on-run-end see the nodes that stand, with their statuses, among its `results` and `schemas`.

    A hook that revokes on each result must not miss a table that an earlier attempt built. For the same reason
    the hooks run even if no node does.
    """
    after_run, run = RunTask.after_run, GraphRunnableTask.run

    def after_run_with_standing(task: Any, adapter: Any, results: Any) -> None:
        nodes = {**task.manifest.nodes, **task.manifest.functions, **task.manifest.unit_tests}
        earlier = [
            RunResult.from_node(nodes[key], _STATUSES[status], "It stands from an earlier build.")
            for key, status in standing.items()
        ]
        for result in earlier:
            result.thread_id = "earlier"  # dbt leaves out those of its main thread
        after_run(task, adapter, [*earlier, *results])

    def run_only_hooks(task: Any) -> Any:
        with task_contextvars(project_root=task.config.project_root):
            task._runtime_initialize()
            return task.execute_with_hooks(frozenset())

    with (
        patch.object(RunTask, "after_run", after_run_with_standing),
        patch.object(GraphRunnableTask, "run", run_only_hooks if runs_no_node else run),
    ):
        yield


def around_each_model(before: Callable[[Any], None], after: Callable[[Any], None]) -> AbstractContextManager[Any]:
    """Calls these in a model's, seed's or snapshot's own thread. Its tests and children start only afterwards."""
    plain = ModelRunner.execute

    def execute_between(runner: Any, model: Any, manifest: Any) -> Any:
        before(model)
        result = plain(runner, model, manifest)
        after(model)
        return result

    return patch.object(ModelRunner, "execute", execute_between)


@contextmanager
def microbatch_clock(now: datetime, since: datetime | None) -> Iterator[None]:
    """--event-time-start and --event-time-end would make dbt ignore a model's `begin` and `lookback`."""
    plain = MicrobatchBuilder.build_start_time

    def start_time(builder: Any, checkpoint: datetime | None) -> datetime:
        start = plain(builder, checkpoint)
        if since is None or not builder.is_incremental:
            return start
        return min(start, MicrobatchBuilder.truncate_timestamp(since, builder.model.config.batch_size))

    with (
        patch("dbt.task.run.get_invocation_started_at", lambda: now),
        patch.object(MicrobatchBuilder, "build_start_time", start_time),
    ):
        yield


@contextmanager
def snapshot_clocks(clocks: Mapping[str, str]) -> Iterator[None]:
    """`clocks` gives the SQL for a snapshot's time, by its id. A project's own snapshot_get_time still wins."""
    plain = BaseMacroGenerator.call_macro

    def call_macro(generator: Any, *args: Any, **kwargs: Any) -> Any:
        macro = getattr(generator, "macro", None)
        if macro and macro.unique_id == _SNAPSHOT_CLOCK and (clock := clocks.get(current_node() or "")):
            return clock
        return plain(generator, *args, **kwargs)

    with patch.object(BaseMacroGenerator, "call_macro", call_macro):
        yield


def newest_load(manifest: Any, source: Any) -> tuple[datetime, datetime]:
    """When a source was last loaded, and the warehouse's time, as `dbt source freshness` finds them."""
    runner = FreshnessRunner(_config(), get_adapter_by_type("postgres"), source, 1, 1)
    result = runner.execute(source, manifest)
    return result.max_loaded_at, result.snapshotted_at
