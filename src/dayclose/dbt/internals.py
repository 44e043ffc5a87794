"""Every use of what dbt does not promise to keep. The tests compare each with plain dbt."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from datetime import UTC, date, datetime, time
from typing import Any
from unittest.mock import patch

from dbt.adapters.factory import get_adapter_by_type
from dbt.adapters.postgres.connections import PostgresConnectionManager
from dbt.compilation import Compiler, Linker
from dbt.graph import Graph, NodeSelector, parse_difference
from dbt.parser.base import RelationUpdate
from dbt_common.events.contextvars import task_contextvars

_CREATE_SCHEMA = re.compile(r'(?i:create\s+schema\s+if\s+not\s+exists)\s+("?)(dayclose_w\d{8}[a-z0-9_]*)\1(?=\s*(;|$))')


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


@contextmanager
def schema_namer(manifest: Any, target_schema: str) -> Iterator[Any]:
    """Gives the project's generate_schema_name as a function, under another target schema."""
    config = _config()
    with patch.object(config.credentials, "schema", target_schema):
        update = RelationUpdate(config, manifest, "schema")

        def name(node: Any, custom: str | None) -> str:
            renamed = copy(node)
            update(renamed, custom)
            return renamed.schema

        yield name


def move(node: Any, schema: str) -> None:
    node.schema = schema
    if node.relation_name:
        node.relation_name = str(get_adapter_by_type("postgres").Relation.create_from(_config(), node))


def is_quoted(part: str) -> bool:
    return _config().quoting[part]


def microbatch_clock(day: date) -> AbstractContextManager[Any]:
    # --event-time-end would make dbt ignore a model's `begin` and `lookback`.
    return patch("dbt.task.run.get_invocation_started_at", lambda: datetime.combine(day, time.max, UTC))


def workspace_schemas_on_request() -> AbstractContextManager[Any]:
    """Hooks often create the target schema in case it is missing, which PostgreSQL denies the build's role."""
    add_query = PostgresConnectionManager.add_query

    def through_the_ledger(manager: Any, sql: str, *args: Any, **kwargs: Any) -> Any:
        return add_query(
            manager, _CREATE_SCHEMA.sub(r"select dayclose.secure_workspace_schema('\2')", sql), *args, **kwargs
        )

    return patch.object(PostgresConnectionManager, "add_query", through_the_ledger)


def rewriting_compiled_sql(rewrite: Callable[[str], str]) -> AbstractContextManager[Any]:
    compile_code = Compiler._compile_code

    def compile_and_rewrite(*args: Any, **kwargs: Any) -> Any:
        node = compile_code(*args, **kwargs)
        if node.resource_type != "operation":
            node.compiled_code = rewrite(node.compiled_code)
        return node

    return patch.object(Compiler, "_compile_code", compile_and_rewrite)
