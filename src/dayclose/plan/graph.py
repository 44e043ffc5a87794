"""A dbt project as dayclose sees it. Baked beside the manifest, and recorded with each build."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from dayclose.errors import ConfigError

BAKED_FOLDER = ".baked"
_REBUILT_WHOLE = ("table", "view", "materialized_view", "seed", "ephemeral")


class Location(NamedTuple):
    schema: str
    table: str

    def __str__(self) -> str:
        return f"{self.schema}.{self.table}"

    @property
    def sql(self) -> str:
        return ".".join('"' + name.replace('"', '""') + '"' for name in self)


@dataclass(frozen=True, kw_only=True)
class Node:
    id: str
    """dbt's unique id."""
    name: str
    """Unique in the graph: orders, orders.v2, raw.payments."""
    kind: str
    """model, seed, snapshot, function, source, test or unit_test."""
    parents: list[str] = field(default_factory=list)
    folder: str = ""
    """Where its file is, such as models/staging."""
    materialized: str | None = None
    schema: str | None = None
    table: str | None = None
    """With `schema`, where plain dbt would put it or read it. None for what leaves no table."""
    published: bool = False
    date_column: str | None = None
    lookback_days: int | None = None
    load: str | None = None
    """For a source that dayclose loads, its name in pipeline.yaml."""
    owner: str | None = None
    """For a test, the node that its failure turns red. None for a test that reads no node."""
    ref_names: list[str] = field(default_factory=list)
    """The names by which ref() or source() reach it."""
    full_refresh: bool | None = None
    """The model's own full_refresh config, which overrides the flag."""
    is_microbatch: bool = False
    reads_itself: bool = False
    """Whether its SQL uses `this`."""
    varies_by_date: bool = False
    """For a view, whether its SQL can differ from one close to the next."""
    is_asked_for: bool = False
    """Whether publish.select or an exposure names it, or an on-run-end hook seems to grant it."""
    is_only_needed: bool = False
    """Whether it is built only because something selected reads it."""
    sets_grants: bool = False
    """Whether its `grants` config says who may select from it."""
    as_it_stands: bool = False
    """For a source that another pipeline publishes: do not wait for that pipeline."""

    @property
    def location(self) -> Location:
        assert self.schema and self.table
        return Location(self.schema, self.table)

    @property
    def is_test(self) -> bool:
        return self.kind in ("test", "unit_test")

    @property
    def is_run(self) -> bool:
        """Whether dbt reports a result for it."""
        return self.kind != "source" and self.materialized != "ephemeral"

    @property
    def is_ours(self) -> bool:
        """Whether a close finds it in the workspace. Other sources are read as they stand."""
        return self.kind != "source" or bool(self.load or self.parents)

    @property
    def builds_table(self) -> bool:
        return self.kind != "source" and self.table is not None

    @property
    def carries_state(self) -> bool:
        """Whether it builds on its own earlier rows. A custom materialization is assumed to."""
        return self.builds_table and not self.is_test and self.materialized not in _REBUILT_WHOLE


@dataclass(frozen=True)
class Graph:
    nodes: Mapping[str, Node]
    """What a close builds, with its sources and tests. Parents come before their children."""

    @cached_property
    def children(self) -> Mapping[str, list[str]]:
        children = defaultdict(list)
        for node in self.nodes.values():
            for parent in node.parents:
                children[parent].append(node.id)
        return children

    def with_descendants(self, ids: Iterable[str]) -> set[str]:
        reached = set(ids)
        for node in self.nodes.values():
            if reached.intersection(node.parents):
                reached.add(node.id)
        return reached

    def with_ancestors(self, ids: Iterable[str]) -> set[str]:
        reached = set(ids)
        for node in reversed(list(self.nodes.values())):
            if node.id in reached:
                reached.update(node.parents)
        return reached

    def find(self, name: str) -> Node:
        for node in self.nodes.values():
            if name in (node.id, node.name):
                return node
        raise ConfigError(f"the close builds nothing called {name}")

    def to_json(self) -> list[dict[str, Any]]:
        defaults = vars(Node(id="", name="", kind=""))
        return [
            {key: value for key, value in vars(node).items() if value != defaults[key]} for node in self.nodes.values()
        ]

    @classmethod
    def from_json(cls, nodes: list[dict[str, Any]]) -> Self:
        return cls({node["id"]: Node(**node) for node in nodes})


def load_baked_graph(pipeline_folder: Path) -> Graph:
    path = pipeline_folder / BAKED_FOLDER / "graph.json"
    if not path.is_file():
        raise ConfigError(f"{pipeline_folder} is not baked; run: dayclose bake {pipeline_folder}")
    return Graph.from_json(json.loads(path.read_bytes()))
