"""An Airflow DAG for each pipeline. A run closes one business date."""

from dayclose.airflow.catalog import pipelines
from dayclose.airflow.dags import close_dag, has_announcements, ingests, loaded_after, task_waits, waits
from dayclose.airflow.failures import FailIfStopped
from dayclose.airflow.models import models
from dayclose.airflow.notices import AlertOnFailure, Announce
from dayclose.airflow.phases import Build, Gate, Publish, Teardown

for pipeline in pipelines():
    with close_dag(pipeline):
        wait, ingest = waits(pipeline), ingests(pipeline)
        loaded = loaded_after(wait, task_waits(pipeline), ingest)
        build, gate, publish = Build(), Gate(task_id="gate"), Publish(task_id="publish")

        loaded >> build >> gate >> publish
        loaded >> models(pipeline) >> build  # the build pod does the work; a task per model shows how it went

        last = publish >> Announce(task_id="announce") if has_announcements(pipeline) else publish
        last >> AlertOnFailure(task_id="alert")
        [*ingest, publish] >> Teardown(task_id="teardown") >> FailIfStopped(task_id="stopped")
