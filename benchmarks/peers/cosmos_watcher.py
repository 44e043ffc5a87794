"""An Airflow DAG in Cosmos's fastest Kubernetes mode: one pod builds, and a sensor follows each model."""

import os
from pathlib import Path

from airflow.sdk import DAG
from cosmos import DbtTaskGroup, ExecutionConfig, ProjectConfig, RenderConfig
from cosmos.constants import ExecutionMode, LoadMode, TestBehavior
from one_pod import pod_arguments

project = Path(os.environ["DAYCLOSE_PIPELINES"], "bench_120")

with DAG("cosmos_bench_120", max_active_tasks=256) as dag:
    DbtTaskGroup(
        group_id="models",
        project_config=ProjectConfig(manifest_path=project / ".baked/manifest.json", project_name="bench_120"),
        # One more pod runs all tests, which spares a task for each model's.
        render_config=RenderConfig(load_method=LoadMode.DBT_MANIFEST, test_behavior=TestBehavior.AFTER_ALL),
        execution_config=ExecutionConfig(
            execution_mode=ExecutionMode.WATCHER_KUBERNETES, dbt_project_path=project / "dbt"
        ),
        # Its sensors keep their defaults. Poking every second is slower, deferred or not.
        operator_args=pod_arguments(project, dag.dag_id) | {"cmds": ["dbt"]},
    )
