"""How many earlier dates of each source and dated model a close must see."""

import math
from collections.abc import Collection

from dayclose.plan.graph import Graph, Node

ALL = math.inf


def windows(graph: Graph, from_scratch: Collection[str] = ()) -> dict[str, float]:
    """The earlier dates wanted of each loaded source and dated model: a count, or ALL.

    A model that is built from scratch sees all history, as it would under plain dbt.
    """
    unlimited = graph.with_ancestors(from_scratch)
    wanted: dict[str, float] = {}

    def reach(reader: Node, *, default: float) -> float:
        if reader.id in unlimited:
            return ALL
        own = default if reader.lookback_days is None else reader.lookback_days
        # A model with no state of its own makes the dates that its readers want out of its inputs.
        return own if reader.carries_state else own + wanted[reader.id]

    for node in reversed(list(graph.nodes.values())):
        readers = [graph.nodes[child] for child in graph.children[node.id] if not graph.nodes[child].is_test]
        if node.date_column and node.carries_state:
            readers.append(node)
        default = ALL if _has_dates(node) else 0
        wanted[node.id] = max((reach(reader, default=default) for reader in readers), default=0)
    return {node.id: wanted[node.id] for node in graph.nodes.values() if _has_dates(node)}


def reasons_for_order(graph: Graph) -> list[str]:
    """What reads the past, in words. With none, dates may run side by side."""
    carried = [node for node in graph.nodes.values() if _builds_on_itself(node)]
    return [f"{node.name} builds on its previous version" for node in carried] + [
        f"{graph.nodes[node].name} is read with {describe(count)}" for node, count in windows(graph).items() if count
    ]


def reads_the_past(graph: Graph) -> bool:
    return bool(reasons_for_order(graph))


def describe(count: float) -> str:
    if count == ALL:
        return "all earlier dates"
    return f"{count:.0f} earlier date{'s' * (count != 1)}"


def _builds_on_itself(node: Node) -> bool:
    return not node.date_column if node.carries_state else node.reads_itself


def _has_dates(node: Node) -> bool:
    return bool(node.date_column or node.load)
