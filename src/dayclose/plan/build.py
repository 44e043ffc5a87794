"""What a build attempt sets out to do. The gate and the publication go by this record."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from dayclose.plan.graph import Graph, Node

SOUND = ("success", "pass", "warn", "waived")


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    rebuild: Collection[str] = ()
    """Nodes to build again with their descendants, though they stand."""
    select: str | None = None
    """The same, in dbt's selection syntax."""
    exclude: str | None = None
    vars: Mapping[str, Any] = field(default_factory=dict)
    full_refresh: bool = False
    warn_error: bool = False
    fail_fast: bool = False
    ignore_lookback: bool = False


@dataclass(frozen=True, kw_only=True)
class Plan:
    graph: Graph
    publish_schema: str
    vars: Mapping[str, Any]
    loads: Mapping[str, int]
    ordered: bool
    parent: int | None
    past: int | None
    """The newest publication of any earlier date. While it is the newest, the past is as the build saw it."""
    basis: str
    """A digest of the release, image, vars, loads and past. Results and waivers hold only for one basis."""
    from_scratch: list[str]
    """The dated and stateful nodes that start with no earlier rows."""
    refreshed: list[str]
    """Those of them that are under a full refresh."""
    options: BuildOptions

    def to_json(self) -> dict[str, Any]:
        # YAML reads 2026-01-15 in a var as a date.
        variables = json.loads(json.dumps(self.vars, default=str))
        return {**vars(self), "graph": self.graph.to_json(), "vars": variables, "options": vars(self.options)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        parts = {"graph": Graph.from_json(stored["graph"]), "options": BuildOptions(**stored["options"])}
        return cls(**(stored | parts))


def is_refreshed(node: Node, options: BuildOptions, asked: Collection[str]) -> bool:
    """As under dbt: never a snapshot, and a model's own config overrides the flag."""
    if node.kind == "snapshot" or not (node.carries_state or node.date_column):
        return False
    if node.full_refresh is not None:
        return node.full_refresh and node.carries_state
    return options.full_refresh and (node.id in asked or not asked)


def nodes_to_run(graph: Graph, *, standing: Collection[str], changed: Collection[str]) -> set[str]:
    """What has no result that stands, what a change reaches, and the tests of both."""
    work = graph.with_descendants(changed) | {node for node in graph.nodes if node not in standing}
    built = {node for node in work if graph.nodes[node].builds_table}
    tests = {node.id for node in graph.nodes.values() if node.is_test and built.intersection(node.parents)}
    return {node for node in work | tests if graph.nodes[node].is_run}
