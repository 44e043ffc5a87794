"""Airflow DAGs with one pod each: plain `dbt build`, SQLMesh, and Dagster with no daemon or run queue to wait for."""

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
    variables |= {"DBT_TARGET_PATH": "/tmp/target", "DBT_LOG_PATH": "/tmp/logs"}
    container["env"] += [{"name": name, "value": str(value)} for name, value in variables.items()]
    container["volumeMounts"].append({"name": "profiles", "mountPath": "/profiles"})
    pod["spec"]["volumes"].append({"name": "profiles", "secret": {"secretName": "peers"}})
    return {
        "pod_template_dict": pod,
        "namespace": SETTINGS["namespace"],
        "kubernetes_conn_id": None,
        "in_cluster": True,
        "startup_check_interval_seconds": 1,
    }


for project in PROJECTS:
    commands = {
        "dbt": ["dbt", "build", "--project-dir", str(project / "dbt")],
        "dagster": ["python", "/opt/peers/dagster_assets.py"],
        "sqlmesh": ["python", "/opt/peers/sqlmesh_run.py", "{{ dag_run.conf['date'] }}"],
    }
    for peer, command in commands.items():
        with DAG(f"{peer}_{project.name}") as dag:
            image = os.getenv(f"{peer.upper()}_IMAGE")
            KubernetesPodOperator(task_id="build", image=image, cmds=command, **pod_arguments(project, dag.dag_id))
