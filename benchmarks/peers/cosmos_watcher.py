"""Airflow DAGs in Cosmos's fastest Kubernetes mode: one pod builds, and a sensor follows each model."""

import os
from pathlib import Path

from airflow.sdk import DAG
from cosmos import DbtTaskGroup, ExecutionConfig, ProjectConfig, RenderConfig
from cosmos.constants import ExecutionMode, LoadMode, TestBehavior
from one_pod import pod_arguments

project = Path(os.environ["DAYCLOSE_PIPELINES"], "bench_120")

for name, deferrable in {"cosmos_bench_120": True, "cosmos_poking_bench_120": False}.items():
    with DAG(name, max_active_tasks=256):
        DbtTaskGroup(
            group_id="models",
            project_config=ProjectConfig(manifest_path=project / ".baked/manifest.json", project_name="bench_120"),
            # One more pod runs all tests, which spares a task for each model's.
            render_config=RenderConfig(load_method=LoadMode.DBT_MANIFEST, test_behavior=TestBehavior.AFTER_ALL),
            execution_config=ExecutionConfig(
                execution_mode=ExecutionMode.WATCHER_KUBERNETES, dbt_project_path=project / "dbt"
            ),
            operator_args=pod_arguments(project, name)
            | {"cmds": ["dbt"], "deferrable": deferrable, "poke_interval": 1},
        )
