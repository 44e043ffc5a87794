"""Which nodes a build must run, when others can stand as they were built or published."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from dayclose.plan.graph import Graph, Location

HOOKS = "on-run hooks"
"""Stands for a node in the effects of on-run-start and on-run-end, which every build runs."""


class Effect(NamedTuple):
    """Something that a node did beyond its place in dbt's graph."""

    node: str
    kind: str
    """reads, writes, or reads_its_past: it read a table before dbt made that table anew."""
    location: Location


@dataclass(frozen=True)
class Work:
    chosen: set[str]
    """The nodes to run."""
    reset: set[Location]
    """What goes back to its state before the date, because those who write to it run again."""


def work_to_do(
    graph: Graph,
    *,
    standing: Collection[str],
    changed: Collection[str],
    effects: Iterable[Effect] = (),
    reset: Collection[Location] = (),
) -> Work:
    """What has no result that stands, what a change reaches, and the tests of both.

    A table or sequence that several nodes write to has no state between them. So if one of them runs again, it is
    reset, all of them run again, and so does whatever reads it.
    """
    builders = {node.location: node.id for node in graph.nodes.values() if node.builds_table}
    writers: dict[Location, set[str]] = defaultdict(set)
    readers: dict[Location, set[str]] = defaultdict(set)
    for effect in effects:
        (writers if effect.kind == "writes" else readers)[effect.location].add(effect.node)
    to_reset, causes = set(reset), set(changed)
    while True:
        reached = graph.with_descendants(causes)
        chosen = _with_views_and_tests(graph, reached | {key for key in graph.nodes if key not in standing})
        running = {*chosen, HOOKS}
        to_reset |= {place for place, nodes in writers.items() if running & {*nodes, builders.get(place)}}
        altered = to_reset | {place for place, key in builders.items() if key in reached}
        found = {builders[place] for place in to_reset if place in builders}
        found.update(*(writers[place] for place in to_reset), *(readers[place] for place in altered))
        new = (found & graph.nodes.keys()) - causes
        if not new:
            return Work(chosen, to_reset)
        causes |= new


def _with_views_and_tests(graph: Graph, work: set[str]) -> set[str]:
    """dbt drops the views over a table that it makes anew, so they are built too."""
    work = set(work)
    rebuilt = {key for key in work if graph.nodes[key].builds_table}
    for node in graph.nodes.values():
        if rebuilt.intersection(node.parents):
            if node.is_test:
                work.add(node.id)
            elif node.materialized in ("view", "materialized_view", "ephemeral"):
                work.add(node.id)
                rebuilt.add(node.id)
    return {key for key in work if graph.nodes[key].is_run}


def built_from_outside(graph: Graph, outside: Collection[str], frozen: Collection[str]) -> dict[str, set[str]]:
    """The nodes that store rows of outside tables, each with those sources.

    A table between the two keeps the rows that it had, and so does a frozen view. Any other view does not.
    """
    live: dict[str, set[str]] = {}
    stored = {}
    for node in graph.nodes.values():
        sources = {node.id} if node.id in outside else {each for parent in node.parents for each in live[parent]}
        passes_them_on = not node.builds_table or (node.materialized == "view" and node.id not in frozen)
        live[node.id] = sources if passes_them_on else set()
        if node.kind == "snapshot":  # it would stamp the past with today's time
            sources = graph.with_ancestors([node.id]).intersection(outside)
        if sources and not passes_them_on and not node.is_test:
            stored[node.id] = sources
    return stored
