"""An Airflow DAG for each pipeline with `after`. The assets of its upstreams wake it, and it starts what is due."""

from dayclose.airflow.catalog import pipelines, upstreams_of
from dayclose.airflow.dags import follow_dag
from dayclose.airflow.upstream import StartDueCloses

for pipeline in pipelines():
    if upstreams_of(pipeline):
        with follow_dag(pipeline):
            StartDueCloses(task_id="start_due_closes", pipeline=pipeline.name)
