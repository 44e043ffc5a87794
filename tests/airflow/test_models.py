import random

import pytest

from dayclose.airflow.feed import View
from dayclose.airflow.models import outcome
from dayclose.airflow.tiles import MOST_TASKS, draw
from dayclose.warehouse.attempts import NodeResult


def lineage(tiles):
    return {tile.name: tile.parents for tile in tiles}


def test_lineage_passes_through_what_has_no_task(graph_of):
    graph = graph_of(
        {"quiet": "", "tested": "", "a": "quiet tested", "cte": "a", "b": "cte", "test_b": "b", "test_raw": "tested"},
        cte={"materialized": "ephemeral"},
        quiet={"kind": "source"},
        tested={"kind": "source"},
    )
    assert lineage(draw(graph, None)) == {"tested": [], "a": ["tested"], "b": ["a"]}


def test_a_large_project_is_drawn_by_folder(graph_of):
    graph = graph_of({f"staging/s{n}": "" for n in range(MOST_TASKS)} | {"marts/finance/total": "s0"})
    assert lineage(draw(graph, None)) == {"staging": [], "marts.finance": ["staging"]}
    assert len(draw(graph, "models")) == MOST_TASKS + 1


@pytest.mark.parametrize("seed", range(20))
def test_groups_hold_every_model_once_and_keep_every_edge(graph_of, seed):
    dice = random.Random(seed)
    folders = ["a", "a/x", "b c", "b_c", "d", "e", "f", ""]
    parents = [dice.sample(range(n), min(n, dice.randint(0, 2))) for n in range(14)]
    graph = graph_of({f"{dice.choice(folders)}/m{n}": " ".join(f"m{p}" for p in parents[n]) for n in range(14)})

    tiles = draw(graph, "groups")

    assert sorted(node for tile in tiles for node in tile.nodes) == sorted(graph.nodes)
    place = {node: tile for tile in tiles for node in tile.nodes}
    for node in graph.nodes.values():
        for parent in node.parents:
            assert place[parent] is place[node.id] or place[parent].name in place[node.id].parents
            assert tiles.index(place[parent]) <= tiles.index(place[node.id])


@pytest.mark.parametrize(
    ("build", "model", "test", "expected"),
    [
        ("running", None, None, None),
        ("running", "success", None, None),
        ("running", "success", "warn", "success"),
        ("running", "success", "fail", "failed"),
        ("running", "error", "skipped", None),
        ("failed", "error", "skipped", "failed"),
        ("failed", "skipped", "skipped", "skipped"),
        ("failed", None, None, "failed"),
        ("success", "success", None, "failed"),
    ],
)
def test_a_task_is_green_only_where_the_ledger_says_so(graph_of, build, model, test, expected):
    results = {key: NodeResult(key, status) for key, status in {"a": model, "test_a": test}.items() if status}
    view = View(build, graph_of({"a": "", "test_a": "a"}), {"a": ["test_a"]}, results)
    assert (outcome(view, ["a"]) or [None])[0] == expected


def test_a_build_that_was_only_marked_green_turns_its_models_red():
    assert outcome(View("success"), ["a"])[0] == "failed"
    assert outcome(View("upstream_failed"), ["a"])[0] == "skipped"
