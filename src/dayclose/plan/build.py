"""What a build attempt sets out to do. The gate and the publication go by this record."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from dayclose.plan.graph import Graph, Location, Node
from dayclose.plan.subject import CheckResult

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
    reread_outside: bool = False
    """Lets an earlier date be built from the rows that outside tables have today."""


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
    owns_past: list[str] = field(default_factory=list)
    """The dated nodes whose publication replaces all earlier dates: from scratch, or newly dated."""
    holds_all_dates: list[str] = field(default_factory=list)
    """The dated nodes whose table in the workspace has every published date."""
    kept: list[str] = field(default_factory=list)
    """The nodes that stand as the date has published them."""
    kept_objects: list[Location] = field(default_factory=list)
    """The relations and sequences that do."""
    fingerprints: Mapping[str, str] = field(default_factory=dict)
    """Of the code with which each node's rows were built."""
    followed: Mapping[str, str] = field(default_factory=dict)
    """For each table of another pipeline, a name for the rows that were read."""
    schedule: Mapping[str, Any] | None = None
    """For the pipelines that read this one's tables."""

    def to_json(self) -> dict[str, Any]:
        # YAML reads 2026-01-15 in a var as a date.
        variables = json.loads(json.dumps(self.vars, default=str))
        return {**vars(self), "graph": self.graph.to_json(), "vars": variables, "options": vars(self.options)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        parts = {"graph": Graph.from_json(stored["graph"]), "options": BuildOptions(**stored["options"])}
        return cls(**(stored | parts))


@dataclass(frozen=True, kw_only=True)
class BuildFacts:
    """What a build that ended well found out."""

    relations: list[Location]
    """All that it left."""
    official: list[Location]
    """Those that readers get."""
    masking: list[Location]
    """The views whose rows depend on who reads them."""
    dropped: list[Location]
    """What the date began with, and no longer has."""
    reads_the_past: bool
    findings: list[CheckResult]
    """Checks that only the build can make. The gate judges them with its own."""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"findings": [vars(each) for each in self.findings]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        lists = ("relations", "official", "masking", "dropped")
        locations: dict[str, Any] = {name: [Location(*each) for each in stored[name]] for name in lists}
        findings = [CheckResult(**each) for each in stored["findings"]]
        return cls(**locations, reads_the_past=stored["reads_the_past"], findings=findings)


def is_refreshed(node: Node, options: BuildOptions, asked: Collection[str]) -> bool:
    """As under dbt: never a snapshot, and a model's own config overrides the flag."""
    if node.kind == "snapshot" or not (node.carries_state or node.date_column):
        return False
    if node.full_refresh is not None:
        return node.full_refresh and node.carries_state
    return options.full_refresh and (node.id in asked or not asked)
