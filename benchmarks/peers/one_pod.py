"""Airflow DAGs with one pod each: plain `dbt build`, and Dagster with no daemon or run queue to wait for."""

import json
import os
from pathlib import Path

from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.sdk import DAG

SETTINGS = json.loads(Path(os.environ["DAYCLOSE_PODS"]).read_text())
PROJECTS = sorted(Path(os.environ["DAYCLOSE_PIPELINES"]).glob("bench_*"))


def pod_arguments(project: Path, schema: str) -> dict[str, object]:
    """dayclose's own build pod, with a profile for dbt, and the shortest polls."""
    pod = json.loads(json.dumps(SETTINGS["pods"]["build"]))
    (container,) = pod["spec"]["containers"]
    del container["command"]
    variables = {"PROJECT": project, "SCHEMA": schema, "DBT_PROFILES_DIR": "/profiles"}
    variables |= {"DBT_TARGET_PATH": "/tmp/target", "DBT_LOG_PATH": "/tmp/logs", "DBT_PROFILE": "peer"}
    container["env"] += [{"name": name, "value": str(value)} for name, value in variables.items()]
    container["volumeMounts"].append({"name": "profiles", "mountPath": "/profiles"})
    pod["spec"]["volumes"].append({"name": "profiles", "secret": {"secretName": "peers-profile"}})
    return {
        "pod_template_dict": pod,
        "namespace": SETTINGS["namespace"],
        "kubernetes_conn_id": None,
        "in_cluster": True,
        "startup_check_interval_seconds": 1,
    }


for project in PROJECTS:
    with DAG(f"dbt_{project.name}", is_paused_upon_creation=False):
        command = ["dbt", "build", "--project-dir", str(project / "dbt")]
        KubernetesPodOperator(task_id="build", cmds=command, **pod_arguments(project, f"dbt_{project.name}"))
    with DAG(f"dagster_{project.name}", is_paused_upon_creation=False):
        KubernetesPodOperator(
            task_id="build",
            image=os.environ["DAGSTER_IMAGE"],
            cmds=["python", "/opt/peers/dagster_assets.py"],
            **pod_arguments(project, f"dagster_{project.name}"),
        )
