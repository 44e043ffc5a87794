from datetime import date

import pytest

from tests.cluster.airflow_support import clear, ledger, open_shop, pods_of, rebuilt, runs_of, until_state
from tests.cluster.tools import eventually

MODELS = {"models.staged", "models.totals", "models.report", "models.notes"}


@pytest.fixture(scope="module")
def shop(cluster):
    with open_shop(cluster) as shop:
        yield shop


def in_state(airflow, run, state):
    return {task for task, found in airflow.states(run).items() if found == state}


def test_a_late_day_frees_its_worker_then_publishes_and_tells_everyone(cluster, shop):
    airflow, day = cluster.airflow(), "2025-12-30"
    run = airflow.trigger("shop", date=day)

    (late,) = eventually("the late alert", lambda: shop.notices(day, "late"))
    until_state(airflow, run, "wait", "deferred")
    assert (late["task"], "shop_till returns no row" in late["cause"]) == ("wait", True)
    shop.sell(day, 42)

    assert airflow.finish(run) == "success"  # although the alerts to shop_broken could not be sent
    assert shop.amounts(day) == [42]
    assert set(airflow.states(run)) - in_state(airflow, run, "success") == {"alert", "stopped"}
    assert [notice["event"] for notice in shop.posts("/pager", day) if notice["pipeline"] == "shop"] == [
        "late",
        "success",
    ]
    assert shop.posts("/bi/refresh", day) == [{"pipeline": "shop", "date": day}]
    assert len(pods_of(cluster, "shop", day, "wait")) == 1
    log = airflow.log(run, "models.totals")
    assert "nullif(note, 'fail the test')" in log
    assert "not_null_totals_note: pass" in log
    assert "the gate passed" in airflow.log(run, "gate")
    assert "the gate passed" in cluster.logs(f"dayclose/pipeline=shop,dayclose/date={day},dayclose/phase=gate")
    events = airflow.get("/assets/events", source_dag_id="shop")["asset_events"]
    assert {"date": day} in [event["extra"] for event in events]
    assert {"pipeline": "shop", "date": day} in [found["conf"] for found in runs_of(airflow, "echo").values()]


def test_a_wait_for_another_dags_task_ends_when_that_succeeds(cluster):
    """The test before has started echo, which waits for north."""
    airflow, day = cluster.airflow(), "2025-12-30"
    echo = max(path for path in runs_of(airflow, "echo") if day in path)
    until_state(airflow, echo, "wait_1_for_north", "up_for_reschedule")
    eventually("echo to be late", lambda: "is late" in airflow.log(echo, "wait_1_for_north", 1))
    assert airflow.states(echo)["build"] is None

    airflow.call("POST", "/dags/north/dagRuns", json={"logical_date": f"{day}T00:00:00Z"})
    assert airflow.finish(echo) == "success"
    assert cluster.sql("select day from echo.heard") == [(date(2025, 12, 30),)]


def test_a_failed_test_turns_its_model_red_and_alerts_once(cluster, shop):
    airflow, day = cluster.airflow(), "2025-06-05"
    run = shop.close(day, note="fail the test")

    assert airflow.finish(run) == "failed"
    assert in_state(airflow, run, "failed") == {"models.totals", "build"}
    assert in_state(airflow, run, "skipped") == {"models.report", "stopped"}
    assert in_state(airflow, run, "success") >= {"models.staged", "models.notes", "alert", "teardown"}
    assert len(pods_of(cluster, "shop", day, "build")) == 1  # no retry
    assert "not_null_totals_note" in airflow.log(run, "models.totals")
    ((alert,), (slack,)) = shop.posts("/pager", day), shop.posts("/services", day)
    assert (alert["event"], alert["pipeline"], alert["date"], alert["task"]) == (
        "failure",
        "shop",
        day,
        "models.totals",
    )
    assert "not_null_totals_note" in alert["cause"]
    assert alert["log_url"].endswith(f"{run.replace('dagRuns', 'runs')}/tasks/models.totals")
    assert slack["text"].startswith(f"shop {day} failed")

    shop.sell(day, 7)
    cluster.exec("dayclose-scheduler", "sh", "-c", alert["mend"])
    (repair,) = (
        path for path, found in runs_of(airflow, "shop").items() if found["conf"].get("date") == day and path != run
    )
    assert airflow.finish(repair) == "success"
    assert shop.amounts(day) == [7]
    saved = """select state from pg_namespace, dayclose.run_states
        where nspname = 'dayclose_q' || to_char(id, 'FM00000000') and pipeline = 'shop' and business_date = %s"""
    assert ledger(cluster, saved, day) == [("quarantined",)]
    assert (shop.notices(day, "success"), shop.posts("/bi", day)) == ([], [])  # it is not the latest date


def test_a_retry_and_a_clear_rebuild_only_what_they_must(cluster, shop):
    airflow, day = cluster.airflow(), "2025-06-03"
    run = shop.close(day, note="slow")
    for model in MODELS - {"models.report"}:
        until_state(airflow, run, model, "success")
    cluster.kubectl("delete", "pod", pods_of(cluster, "shop", day, "build")[0]["metadata"]["name"], "--wait=false")

    assert airflow.finish(run) == "success"
    assert (airflow.tasks(run)["build"]["try_number"], rebuilt(cluster, "shop", day)) == (2, {"report"})
    assert in_state(airflow, run, "success") >= MODELS
    assert shop.posts("/pager", day) == []

    clear(airflow, run, "models.notes", downstream=True)
    assert airflow.finish(run) == "success"
    assert rebuilt(cluster, "shop", day) == {"notes"}
    assert "stands from an earlier build" not in airflow.log(run, "models.notes")
    versions = "select count(*) from dayclose.publications where pipeline = 'shop' and business_date = %s"
    assert (ledger(cluster, versions, day), len(pods_of(cluster, "shop", day, "build"))) == ([(2,)], 2)

    clear(airflow, run, "models.totals", downstream=False)
    assert airflow.finish(run) == "success"
    assert "Nothing was rebuilt" in airflow.log(run, "models.totals")
    assert (ledger(cluster, versions, day), len(pods_of(cluster, "shop", day, "build"))) == ([(2,)], 2)


def test_a_run_that_is_marked_as_failed_stays_red_and_its_pod_stops(cluster, shop):
    airflow, day = cluster.airflow(), "2025-06-04"
    run = airflow.trigger("shop", date=day)
    until_state(airflow, run, "wait", "deferred")
    airflow.call("PATCH", run, json={"state": "failed"})

    assert airflow.finish(run) == "failed"
    assert in_state(airflow, run, "success") >= {"teardown"}
    eventually("the pod to go", lambda: not pods_of(cluster, "shop", day, "wait"), timeout=60)
    state = "select state from dayclose.dates where pipeline = 'shop' and business_date = %s"
    assert ledger(cluster, state, day) == [("quarantined",)]


def test_a_closed_day_is_skipped_without_a_pod(cluster):
    airflow = cluster.airflow()
    run = airflow.trigger("tally", date="2025-03-08")
    assert airflow.finish(run) == "success"
    assert in_state(airflow, run, "success") == {"loaded"}
    assert not cluster.pods("dayclose/pipeline=tally,dayclose/date=2025-03-08")


def test_the_deadline_alerts_for_a_close_that_never_started(cluster, shop):
    airflow = cluster.airflow()
    runs = [airflow.trigger("shop__deadline", date=day) for day in ("2025-12-30", "2025-12-29")]
    assert [airflow.finish(run) for run in runs] == ["success", "success"]
    assert shop.notices("2025-12-30", "deadline") == []
    (alert,) = shop.notices("2025-12-29", "deadline")
    assert "never started" in alert["cause"]
