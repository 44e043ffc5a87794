"""The chain of nodes that a build's end waited for."""

from collections.abc import Mapping
from datetime import datetime

from dayclose.plan.graph import Graph


def critical_path(graph: Graph, finished: Mapping[str, datetime]) -> set[str]:
    """From the node that finished last, back through the parent that finished last."""
    # A node that did not run, such as an ephemeral model, stands for its own last parent.
    last: dict[str, str | None] = {}
    waited_for: dict[str, str | None] = {}
    for key, node in graph.nodes.items():
        candidates = [ran for parent in node.parents if (ran := last[parent])]
        waited_for[key] = max(candidates, key=finished.__getitem__, default=None)
        last[key] = key if key in finished else waited_for[key]
    path, step = set(), max(finished, key=finished.__getitem__, default=None)
    while step:
        path.add(step)
        step = waited_for[step]
    return path
