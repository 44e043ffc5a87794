from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dayclose.spec.loader import load_pipeline
from tests.cluster.airflow_support import open_shop, publications, runs_of, until_state
from tests.cluster.tools import eventually

CALENDAR = load_pipeline(Path(__file__).with_name("airflow_pipelines") / "nightly").calendar


def metadata(cluster, query, *parameters):
    return cluster.sql(query, parameters, role="airflow_owner", database="airflow")


def run_after_an_outage(cluster, dag, day):
    """Makes the DAG's last scheduled run that of the day before, and returns the run that the scheduler then starts."""
    admin, last = cluster.airflow("admin"), day - timedelta(days=1)
    metadata(
        cluster,
        """insert into dag_run (dag_id, run_id, run_type, state, logical_date, data_interval_start, data_interval_end,
            run_after, log_template_id, created_at, updated_at)
        values (%s, 'before the outage', 'scheduled', 'success', %s, %s, %s, now(), 1, now(), now())""",
        *(dag, *[f"{last}T00:00Z"] * 2, CALENDAR.starts_at(last)),
    )
    admin.call("PUT", f"/parseDagFile/{admin.get(f'/dags/{dag}')['file_token']}")
    run = f"/dags/{dag}/dagRuns/scheduled__{day}"
    eventually(run, lambda: admin.http.get(run).is_success)
    return run


@contextmanager
def no_free_slot_in(cluster, *pools):
    slots = metadata(cluster, "select slots, pool from slot_pool where pool = any(%s)", list(pools))
    metadata(cluster, "update slot_pool set slots = 0 where pool = any(%s)", list(pools))
    try:
        yield
    finally:
        for before in slots:
            metadata(cluster, "update slot_pool set slots = %s where pool = %s", *before)


def test_the_scheduler_starts_the_deadline_check_and_the_close_whatever_the_other_pools_hold(cluster):
    airflow, day = cluster.airflow(), CALENDAR.latest_overdue(datetime.now(UTC))
    # Unless 01:00 came while the tests ran, a new deployment has closed nothing by itself.
    assert {run["dag_run_id"] for run in runs_of(airflow, "nightly").values()} <= {f"scheduled__{day}"}

    with open_shop(cluster) as shop, no_free_slot_in(cluster, "backfill", "adhoc"):
        request = airflow.trigger("dayclose_skip", pipeline="nightly", date="2020-01-01", reason="to queue up")
        until_state(airflow, request, "skip", "scheduled")
        was_started = bool(runs_of(airflow, "nightly"))
        # If the deadline came while the tests ran, its check found no pager yet.
        metadata(cluster, "delete from dag_run where dag_id = 'nightly__deadline'")

        assert airflow.finish(run_after_an_outage(cluster, "nightly__deadline", day)) == "success"
        assert was_started or "never started" in shop.notices(day.isoformat(), "deadline")[0]["cause"]
        assert airflow.finish(run_after_an_outage(cluster, "nightly", day)) == "success"

        assert publications(cluster, "nightly") == [day.isoformat()]
        assert cluster.sql("select day from nightly.closed") == [(day,)]
        assert airflow.states(request) == {"skip": "scheduled"}
    assert airflow.finish(request) == "success"
