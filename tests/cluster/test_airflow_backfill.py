from itertools import pairwise

from tests.cluster.airflow_support import answer, clear, ledger, publications, runs_of, until_state

# Weekdays, without the team's holiday on the 7th. The gate holds back the 5th.
DAYS = [f"2025-03-{day:02}" for day in (3, 4, 5, 6, 10, 11, 12, 13, 14, 17, 18, 19, 20, 21)]


def test_fourteen_dates_started_backwards_publish_in_order_around_a_quarantine(cluster):
    alice, bob = cluster.airflow("alice"), cluster.airflow("bob")
    dates = [f"--from-date={DAYS[0]}", f"--to-date={DAYS[-1]}"]
    command = ["airflow", "backfill", "create", "--dag-id=tally", *dates, "--max-active-runs=2", "--run-backwards"]
    cluster.exec("dayclose-scheduler", *command)
    runs = {run["logical_date"][:10]: path for path, run in runs_of(alice, "tally").items() if run["logical_date"]}
    assert list(runs) == DAYS

    assert alice.finish(runs[DAYS[2]]) == "failed"
    for day in DAYS[3:5]:
        until_state(alice, runs[day], "build", "deferred")
    assert publications(cluster, "tally") == DAYS[:2]

    # Both of the backfill's places are taken by runs that wait for this one.
    clear(alice, runs[DAYS[2]], "gate", downstream=True)
    assert alice.finish(runs[DAYS[2]]) == "failed"
    assert alice.tasks(runs[DAYS[2]])["gate"]["try_number"] == 2

    waiver = alice.trigger("dayclose_waive", pipeline="tally", date=DAYS[2], check="unlucky", reason="it is sound")
    assert "check unlucky" in answer(bob, waiver, "waive")
    assert alice.finish(waiver) == "success"
    assert ledger(cluster, "select actor, approver from dayclose.waivers where name = 'unlucky'") == [("alice", "bob")]

    assert [alice.finish(runs[day]) for day in DAYS[3:]] == ["success"] * 11
    assert publications(cluster, "tally") == DAYS
    counted = cluster.sql(
        "select previous_business_date::text, business_date::text from tally.counted order by position"
    )
    assert counted == list(pairwise(["2025-02-28", *DAYS]))
    assert {alice.tasks(run)["gate"]["pool"] for run in runs.values()} == {"backfill"}
