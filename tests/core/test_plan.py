"""The pure functions of plan/."""

import random
from datetime import timedelta

import pytest

from dayclose.plan.graph import Graph, Location, Node
from dayclose.plan.order import blocking_date
from dayclose.plan.ownership import Claim, owners
from dayclose.plan.retention import retained
from dayclose.plan.reuse import HOOKS, Effect, Work, work_to_do
from dayclose.plan.windows import ALL, windows
from dayclose.spec.calendar import Calendar
from dayclose.spec.pipeline import Retention
from dayclose.spec.schedule import Schedule
from tests.support.project import FRI, MON, THU, TUE, WED


def day(number):
    return MON + timedelta(days=number)


@pytest.mark.parametrize("seed", range(20))
def test_each_date_belongs_to_the_newest_claim_on_it(seed):
    chance = random.Random(seed)
    claims = [Claim(*map(day, sorted(chance.choices(range(12), k=2))), number) for number in range(6)]
    chance.shuffle(claims)

    stretches = owners(claims, day(2), day(9))

    for each in map(day, range(12)):
        covering = [
            claim.publication for claim in claims if claim.first <= each <= claim.last and day(2) <= each <= day(9)
        ]
        assert [part.publication for part in stretches if part.first <= each <= part.last] == sorted(covering)[-1:]


def chain(*models):
    nodes = [Node(id="orders", name="orders", kind="source", load="orders")]
    for number, config in enumerate(models):
        config = {"materialized": "table"} | config
        nodes.append(
            Node(id=f"m{number}", name=f"m{number}", kind="model", table="t", parents=[nodes[-1].id], **config)
        )
    return Graph({node.id: node for node in nodes})


DATED = {"date_column": "day", "lookback_days": 1}


@pytest.mark.parametrize(
    ("graph", "from_scratch", "expected"),
    [
        (chain({}), [], {"orders": ALL}),
        (chain({"lookback_days": 0}, {}), [], {"orders": 0}),
        (chain({"lookback_days": 0}, {"lookback_days": 7}), [], {"orders": 7}),
        (chain(DATED, {"lookback_days": 7}), [], {"orders": 8, "m0": 7}),
        (chain(DATED | {"materialized": "incremental"}, {}), [], {"orders": 1, "m0": ALL}),
        (chain({"lookback_days": 0}, DATED | {"materialized": "incremental"}), ["m1"], {"orders": ALL, "m1": ALL}),
    ],
)
def test_a_relation_holds_the_dates_that_its_readers_need(graph, from_scratch, expected):
    assert windows(graph, from_scratch) == expected


@pytest.mark.parametrize(
    ("states", "scheduled", "expected"),
    [
        ({}, True, None),
        ({MON: "published"}, False, None),
        ({MON: "published"}, True, TUE),
        ({MON: "published", TUE: "skipped", THU: "skipped"}, True, None),
        ({MON: "published", TUE: "quarantined", THU: "skipped"}, True, TUE),
        ({MON: "quarantined", THU: "published"}, False, MON),
        ({MON: "published", TUE: "stale", THU: "stale"}, True, TUE),
    ],
)
def test_friday_waits_for_the_earliest_unsettled_date(states, scheduled, expected):
    schedule = Schedule.model_validate({"cron": "0 1 * * *", "calendar": {"holidays": [WED]}})

    assert blocking_date(states, FRI, Calendar(schedule) if scheduled else None) == expected


def test_retention_counts_a_restated_date_as_young_and_is_not_hurried_by_a_future_one():
    publications = [*((number, day(number)) for number in range(8)), (8, day(2)), (9, day(300))]

    assert retained(publications, Retention(days=2, month_ends=0), today=day(7)) == {1, 2, 8, 5, 6, 7, 9}


def chain(*materializations):
    """Models that each read the one before."""
    names = "abcdef"
    return Graph(
        {
            name: Node(
                id=name,
                name=name,
                kind="model",
                materialized=each,
                schema="s",
                table=name,
                parents=list(names[:index][-1:]),
            )
            for index, (name, each) in enumerate(zip(names, materializations, strict=False))
        }
    )


def test_a_table_that_cannot_be_restored_takes_only_its_views_along():
    graph = chain("table", "view", "table", "view")

    assert work_to_do(graph, standing={"b", "c", "d"}, changed=()).chosen == {"a", "b"}
    assert work_to_do(graph, standing=graph.nodes, changed={"c"}).chosen == {"c", "d"}


def test_all_who_write_to_one_table_run_again_together():
    graph, audit = chain("table", "table", "table"), Location("s", "audit")
    shared = [Effect("b", "writes", audit), Effect("c", "writes", audit)]

    assert work_to_do(graph, standing=graph.nodes, changed=(), effects=shared) == Work(set(), set())
    assert work_to_do(graph, standing=graph.nodes, changed={"c"}, effects=shared) == Work({"b", "c"}, {audit})
    by_a_hook = [Effect(HOOKS, "writes", audit), Effect("c", "reads", audit)]
    assert work_to_do(graph, standing=graph.nodes, changed=(), effects=by_a_hook) == Work({"c"}, {audit})
