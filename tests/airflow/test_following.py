import pytest

from dayclose.warehouse.watch import dates_to_follow
from tests.support.project import MON, TODAY, TUE, WED, Folder


@pytest.fixture
def pipelines(tmp_path, warehouse):
    counter = f"""
        {{{{ config(materialized='incremental') }}}}
        select {TODAY} as day"""
    models = {"orders": "select 1 as id", "users": "select 1 as id", "rfm": counter}
    return [
        Folder(tmp_path / name, {"models/rows.sql": sql}, name=name, publish={"schema": name})
        for name, sql in models.items()
    ]


def test_a_date_is_due_once_both_have_published_it_and_again_when_one_restates(pipelines, warehouse):
    orders, users, rfm = pipelines

    def due(*announced):
        return [each.business_date for each in dates_to_follow(warehouse, "rfm", ["orders", "users"], list(announced))]

    orders.run(MON), users.run(MON), orders.run(TUE), users.run(WED)
    assert due(TUE, WED) == []  # Tuesday is not paired with Wednesday, and a new follower leaves Monday alone

    users.run(TUE)
    assert due(TUE) == [TUE]
    rfm.run(TUE)
    assert due(TUE) == []

    orders.run(WED)
    assert due() == [WED]  # even if its event was lost
    rfm.run(WED)

    users.run(TUE)
    assert due() == [TUE]
    rfm.run(TUE)
    assert due() == [WED]  # which was built on the Tuesday that is now replaced
    rfm.run(WED)
    assert due() == []
