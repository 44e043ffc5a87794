import json
from urllib.parse import quote

import pytest

from tests.cluster.airflow_support import answer, ledger, open_shop, pods_of, publications, rebuilt, until_state
from tests.cluster.tools import eventually

DAY = "2025-05-05"


@pytest.fixture(scope="module")
def shop(cluster):
    with open_shop(cluster) as shop:
        assert cluster.airflow().finish(shop.close(DAY, amount=10)) == "success"
        yield shop


def dbt(airflow, **form):
    return airflow.trigger("dayclose_dbt", pipeline="shop", date=DAY, **form)


def last_run(cluster):
    query = """select kind, actor, approver from dayclose.runs
        where pipeline = 'shop' and business_date = %s order by id desc limit 1"""
    return ledger(cluster, query, DAY)[0]


def test_a_selection_gets_its_vars_as_they_are_and_can_be_rolled_back(cluster, shop):
    alice = cluster.airflow("alice")
    extra = {"none": None, "rate": 0.05, "code": "20260115", "text": "$(HOME) $$ `id`; 'a' \"b\" Hà Nội"}
    run = dbt(alice, select="totals notes", dbt_command="run", vars={"factor": 3, "extra": extra})

    assert alice.finish(run) == "success"
    assert (shop.amounts(DAY), shop.amounts(DAY, "staged")) == ([30], [10])
    assert rebuilt(cluster, "shop", DAY) == {"totals", "report", "notes"}
    assert json.loads(cluster.sql("select extra from shop.notes where business_date = %s", [DAY])[0][0]) == extra
    assert last_run(cluster) == ("adhoc", "alice", None)
    assert alice.tasks(run)["build"]["pool"] == "adhoc"

    run = alice.trigger("dayclose_rollback", pipeline="shop", date=DAY, reason="--the factor was wrong")
    assert alice.finish(run) == "success"
    assert (shop.amounts(DAY), last_run(cluster)) == ([10], ("rollback", "alice", None))


def test_dbt_test_publishes_nothing_and_a_request_needs_a_published_date_and_a_selection(cluster, shop):
    alice, before = cluster.airflow("alice"), publications(cluster, "shop")
    run = dbt(alice, select="totals", dbt_command="test")
    assert alice.finish(run) == "success"
    assert "not_null_totals_note" in alice.log(run, "test")
    assert publications(cluster, "shop") == before

    run = alice.trigger("dayclose_dbt", pipeline="shop", date="2025-05-06", select="totals")
    assert alice.finish(run) == "failed"
    assert "is not published" in alice.log(run, "build")

    for form in ({}, {"select": " "}):
        with pytest.raises(AssertionError, match=r"(?s)400.*select"):
            dbt(alice, **form)


def test_a_full_refresh_needs_a_second_person(cluster, shop):
    alice, bob, task = cluster.airflow("alice"), cluster.airflow("bob"), "approve_full_refresh"
    before = last_run(cluster)
    run = dbt(alice, select="report", full_refresh=True)
    until_state(alice, run, task, "awaiting_input")
    alice.call("PATCH", f"{run}/taskInstances/{task}", json={"new_state": "success"})
    assert alice.finish(run) == "failed"
    assert "nothing was built" in alice.log(run, "gate")
    assert last_run(cluster) == before

    run = dbt(alice, select="report", full_refresh=True)
    assert "Rebuilt (1): report" in answer(alice, run, task)
    eventually(
        "the request again", lambda: "cannot approve" in alice.get(f"{run}/taskInstances/{task}/-1/hitlDetails")["body"]
    )
    assert last_run(cluster) == before
    answer(bob, run, task)
    assert alice.finish(run) == "success"
    assert (last_run(cluster), shop.amounts(DAY)) == (("adhoc", "alice", "bob"), [10])


def test_a_backfill_uses_the_kept_loads_unless_told_to_reload(cluster, shop):
    airflow = cluster.airflow()
    run = f"/dags/shop/dagRuns/{quote(f'backfill__{DAY}T00:00:00+00:00', safe='')}"
    shop.sell(DAY, 99)
    for conf, amount in (({}, 10), ({"reload": True}, 99)):
        form = {"dag_id": "shop", "from_date": f"{DAY}T00:00:00Z", "to_date": f"{DAY}T00:00:00Z", "dag_run_conf": conf}
        form["reprocess_behavior"] = "completed"
        # Airflow takes up to 30 s to notice that the backfill before has ended.
        eventually("the backfill", lambda form=form: airflow.http.post("/backfills", json=form).is_success)
        assert airflow.finish(run) == "success"
        assert (shop.amounts(DAY), last_run(cluster)[0]) == ([amount], "backfill")
        assert airflow.tasks(run)["build"]["pool"] == "backfill"


def test_a_date_can_be_skipped(cluster):
    alice = cluster.airflow("alice")
    run = alice.trigger(
        "dayclose_skip", pipeline="shop", date="2025-05-01", to="2025-05-02", reason="the till was down"
    )
    assert alice.finish(run) == "success"
    states = "select business_date::text from dayclose.dates where pipeline = 'shop' and state = 'skipped' order by 1"
    assert ledger(cluster, states) == [("2025-05-01",), ("2025-05-02",)]
    assert len(pods_of(cluster, "shop", "2025-05-01", "skip")) == 1
