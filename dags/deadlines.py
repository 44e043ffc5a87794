"""An Airflow DAG for each deadline. It is apart from the close, so that it also alerts for one that never started."""

from dayclose.airflow.catalog import pipelines
from dayclose.airflow.dags import deadline_dag
from dayclose.airflow.notices import CheckDeadline

for pipeline in pipelines():
    if pipeline.schedule and pipeline.schedule.deadline:
        with deadline_dag(pipeline):
            CheckDeadline(task_id="check")
