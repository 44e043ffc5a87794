"""What `dayclose check` says of a valid pipeline."""

from collections import Counter

from dayclose.plan.graph import Graph
from dayclose.plan.windows import ALL, describe, reasons_for_order, windows
from dayclose.spec.pipeline import Pipeline


def summarize(pipeline: Pipeline, graph: Graph) -> str:
    nodes, wanted = graph.nodes.values(), windows(graph)
    kinds = Counter(node.kind.replace("_", " ") for node in nodes if node.kind != "source")
    counts = [("loaded source", len(pipeline.sources)), *sorted(kinds.items()), ("gate check", len(pipeline.gate))]
    published = Counter(node.schema for node in nodes if node.published)
    lines = [
        f"{pipeline.name} is valid: " + ", ".join(_count(count, noun) for noun, count in counts if count) + ".",
        "It publishes "
        + (", ".join(f"{_count(n, 'table')} in {name}" for name, n in published.items()) or "nothing")
        + ".",
    ]

    copied = [
        f"{node.name}: {describe(wanted[node.id]) if node.date_column else 'its whole previous version'}"
        + (", a cost that grows with history" if wanted.get(node.id, ALL) == ALL else "")
        for node in nodes
        if node.carries_state and wanted.get(node.id, ALL)
    ]
    lines += _section("Copied into the workspace each night:", copied, "Nothing is copied each night.")
    lines += _section(
        "Dates must run in order, because:",
        reasons_for_order(graph),
        "Dates can run side by side: nothing reads the past.",
    )
    outside = [f"{node.schema}.{node.table}" for node in nodes if not node.is_ours]
    lines += _section("Read as they stand, since dayclose does not load them:", outside)
    unread = sorted(pipeline.sources.keys() - {node.load for node in nodes})
    lines += _section("Loaded, but read by no model:", [f"{pipeline.raw_schema}.{name}" for name in unread])
    return "\n".join(lines)


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _section(title: str, items: list[str], *otherwise: str) -> list[str]:
    return [title, *(f"  {item}" for item in items)] if items else list(otherwise)
