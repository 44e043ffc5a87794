from tests.cluster.airflow_support import publications, runs_of, until_state
from tests.cluster.tools import eventually

TUESDAY, WEDNESDAY = "2025-04-01", "2025-04-02"


def test_a_follower_closes_each_date_once_and_again_after_a_restatement(cluster):
    airflow = cluster.airflow()

    def followed_after(*runs):
        assert [airflow.finish(run) for run in runs] == ["success"] * len(runs)
        queue = "select 1 from asset_dag_run_queue"
        eventually("the events to be taken", lambda: not cluster.sql(queue, role="airflow_owner", database="airflow"))
        for dag in ("both__follow", "both"):
            assert {airflow.finish(run) for run in runs_of(airflow, dag)} <= {"success"}
        published = publications(cluster, "both")
        assert len(runs_of(airflow, "both")) == len(published)
        return published

    assert followed_after(airflow.trigger("north", date=TUESDAY), airflow.trigger("south", date=WEDNESDAY)) == []
    assert followed_after(airflow.trigger("south", date=TUESDAY)) == [TUESDAY]
    restatement = airflow.trigger("dayclose_restate", pipeline="north", date=TUESDAY, to=TUESDAY, reason="a fix")
    assert followed_after(restatement) == [TUESDAY, TUESDAY]

    together = [airflow.trigger(name, date="2025-04-03") for name in ("north", "south")]
    assert followed_after(*together) == [TUESDAY, TUESDAY, "2025-04-03"]
    assert cluster.sql("select business_date::text from paired.pairs order by 1") == [(TUESDAY,), ("2025-04-03",)]


def test_a_close_waits_for_the_pipeline_whose_table_it_reads(cluster):
    airflow, day = cluster.airflow(), "2025-04-08"
    assert airflow.finish(airflow.trigger("south", date="2025-04-07")) == "success"
    run = airflow.trigger("behind", date=day)
    until_state(airflow, run, "build", "deferred")

    airflow.trigger("south", date=day)

    assert airflow.finish(run) == "success"
    assert cluster.sql("select day::text from behind.last_seen") == [(day,)]
