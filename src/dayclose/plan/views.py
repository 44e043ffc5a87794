"""What becomes of a project's views, as far as its graph can tell. The build goes by the catalog."""

from dayclose.plan.graph import Graph, Node
from dayclose.plan.windows import ALL, windows


def may_stay_private(graph: Graph, view: Node) -> bool:
    """Whether a view only feeds other models."""
    feeds_a_model = any(not graph.nodes[child].is_test for child in graph.children[view.id])
    return feeds_a_model and not (view.is_asked_for or view.sets_grants or view.date_column)


def published_whole(graph: Graph, window: dict[str, float]) -> set[str]:
    """The loaded sources and published tables of which a workspace holds every row."""
    return {
        node.id
        for node in graph.nodes.values()
        if node.load or (node.published and node.materialized != "view")
        if window.get(node.id, ALL) == ALL and (node.carries_state or not node.date_column)
    }


def expected_treatment(graph: Graph) -> dict[str, str]:
    """For each view that may be published: live, private or frozen."""
    whole, treatment = published_whole(graph, windows(graph)), {}
    for node in graph.nodes.values():
        reads_whole = node.is_ours and whole.issuperset(node.parents)
        if node.materialized == "view" and node.published:
            if reads_whole and not (node.varies_by_date or node.date_column):
                treatment[node.id] = "live"
            else:
                treatment[node.id] = "private" if may_stay_private(graph, node) else "frozen"
            whole |= {node.id} if treatment[node.id] != "private" and not node.date_column else set()
        elif node.materialized == "materialized_view" and node.published:
            treatment[node.id] = "frozen"
        elif reads_whole and not node.builds_table and not node.load:
            whole.add(node.id)  # an ephemeral model, a function, or a source that names a model
    return treatment
