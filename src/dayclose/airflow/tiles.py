"""Decides which tasks show a dbt project in Airflow's graph."""

import re
from collections import defaultdict
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from dayclose.plan.graph import Graph, Node

# Airflow unpacks the whole DAG to start and to end each task, so the cost of a task per model is quadratic.
MOST_TASKS = 200


@dataclass(frozen=True)
class Tile:
    name: str
    nodes: list[str]
    parents: list[str]


def draw(graph: Graph, detail: str | None) -> list[Tile]:
    """The tasks, parents first. A test shows in the task of the node that owns it."""
    if detail == "single":
        return []
    tested = {node.owner for node in graph.nodes.values() if node.is_test}
    shown = [node for node in graph.nodes.values() if not node.is_test and (node.is_run or node.id in tested)]
    if detail == "models" or (detail is None and len(shown) <= MOST_TASKS):
        tile_of = {node.id: node.name for node in shown}
    else:
        tile_of = _by_folder(graph, shown)
    tile_of = _as_task_ids(tile_of)
    members, parents = defaultdict(list), _parents(graph, tile_of)
    for node, name in tile_of.items():
        members[name].append(node)
    return [Tile(name, members[name], parents[name]) for name in TopologicalSorter(parents).static_order()]


def _by_folder(graph: Graph, shown: list[Node]) -> dict[str, str]:
    def folder(node: Node, depth: int) -> str:
        if node.kind == "source":
            return "sources"
        return ".".join(node.folder.removeprefix("models/").split("/")[:depth]) or node.kind

    for depth in (4, 3, 2, 1):
        tile_of = {node.id: folder(node, depth) for node in shown}
        if len(set(tile_of.values())) <= MOST_TASKS:
            break
    while True:
        try:
            TopologicalSorter(_parents(graph, tile_of)).prepare()
            return tile_of
        except CycleError as error:  # folders that read each other become one task
            circle = set(error.args[1])
            merged = f"{min(circle).removesuffix('_and_others')}_and_others"
            tile_of = {node: merged if name in circle else name for node, name in tile_of.items()}


def _as_task_ids(tile_of: dict[str, str]) -> dict[str, str]:
    ids: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(set(tile_of.values())):
        usable = re.sub(r"[^\w.-]|\.(?=\.)", "_", name)[:200]
        while usable in taken:
            usable += "_"
        taken.add(usable)
        ids[name] = usable
    return {node: ids[name] for node, name in tile_of.items()}


def _parents(graph: Graph, tile_of: dict[str, str]) -> dict[str, list[str]]:
    """Lineage between tasks, which passes through what has none, such as an ephemeral model."""
    parents: dict[str, set[str]] = {name: set() for name in tile_of.values()}
    stands_for: dict[str, set[str]] = {}
    for node in graph.nodes.values():
        if node.is_test:
            continue
        above = {name for parent in node.parents for name in stands_for.get(parent, ())}
        if name := tile_of.get(node.id):
            parents[name] |= above - {name}
        stands_for[node.id] = {name} if name else above
    return {name: sorted(above) for name, above in parents.items()}
