"""An Airflow DAG that runs dbt on request. Whatever changes data is gated and published like a close."""

from typing import Any

from airflow.sdk import task

from dayclose.airflow.adhoc import FORM, AdhocBuild, AdhocGate
from dayclose.airflow.dags import request_dag
from dayclose.airflow.failures import FailIfStopped
from dayclose.airflow.notices import Announce
from dayclose.airflow.phases import Publish, Teardown


@task.branch
def choose(params: Any = None) -> str:
    if params["dbt_command"] == "test":
        return "test"
    return "approve_full_refresh" if params["full_refresh"] else "build"


with request_dag("dbt", "Runs dbt on part of a pipeline, for one date", FORM):
    test, build, refresh = (AdhocBuild(task_id=name) for name in ("test", "build", "approve_full_refresh"))
    gate, publish = AdhocGate(task_id="gate", trigger_rule="none_failed_min_one_success"), Publish(task_id="publish")

    choose() >> [test, build, refresh]
    [build, refresh] >> gate >> publish >> Announce(task_id="announce")
    [test, publish] >> Teardown(task_id="teardown") >> FailIfStopped(task_id="stopped")
