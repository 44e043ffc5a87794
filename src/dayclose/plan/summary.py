"""What `dayclose check` says of a valid pipeline."""

from collections import Counter
from collections.abc import Mapping

from dayclose.plan.graph import Graph
from dayclose.plan.views import expected_treatment
from dayclose.plan.windows import ALL, describe, reasons_for_order, windows
from dayclose.spec.pipeline import Pipeline


def summarize(pipeline: Pipeline, graph: Graph) -> str:
    nodes, wanted = graph.nodes.values(), windows(graph)
    kinds = Counter(node.kind.replace("_", " ") for node in nodes if node.kind != "source")
    counts = [("loaded source", len(pipeline.sources)), *sorted(kinds.items()), ("gate check", len(pipeline.gate))]
    views = expected_treatment(graph)
    published = Counter(node.schema for node in nodes if node.published and views.get(node.id) != "private")
    lines = [
        f"{pipeline.name} is valid: " + ", ".join(_count(count, noun) for noun, count in counts if count) + ".",
        "It publishes "
        + (", ".join(f"{_count(n, 'relation')} in {name}" for name, n in published.items()) or "nothing")
        + ".",
    ]
    lines += _section("It differs from plain dbt only in these ways:", _differences(graph, views))
    copied = [
        f"{node.name}: {describe(wanted[node.id])}"
        for node in nodes
        if node.carries_state and wanted.get(node.id, ALL) not in (0, ALL)
    ]
    lines += _section("Copied into the workspace each night:", copied)
    lines += _section(
        "Dates must run in order, because:",
        reasons_for_order(graph),
        "Dates can run side by side: nothing reads the past.",
    )
    outside = [f"{node.schema}.{node.table}" for node in nodes if not node.is_ours]
    lines += _section("Not loaded by dayclose, so they have no past unless another pipeline publishes them:", outside)
    unread = sorted(pipeline.sources.keys() - {node.load for node in nodes})
    lines += _section("Loaded, but read by no model:", [f"{pipeline.raw_schema}.{name}" for name in unread])
    return "\n".join(lines)


def _differences(graph: Graph, views: Mapping[str, str]) -> list[str]:
    nodes = graph.nodes.values()
    from_outside = graph.with_descendants(node.id for node in nodes if not node.is_ours)
    named = {
        "dated, so that each close owns only its date": [node for node in nodes if node.date_column],
        "built but not published": [node for node in nodes if node.builds_table and not node.published],
        "views that stay private, unless they are granted": [node for node in nodes if views.get(node.id) == "private"],
        "views that are published as tables of the checked rows": [
            node for node in nodes if views.get(node.id) == "frozen"
        ],
        "on the clock of the business date": [
            node for node in nodes if node.is_microbatch or (node.kind == "snapshot" and node.id not in from_outside)
        ],
    }
    found = [f"{what}: {', '.join(node.name for node in these)}" for what, these in named.items() if these]
    return [*found, "on a cluster, the reader role may read each published relation that the project does not restrict"]


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _section(title: str, items: list[str], *otherwise: str) -> list[str]:
    return [title, *(f"  {item}" for item in items)] if items else list(otherwise)
