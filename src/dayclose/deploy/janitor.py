"""The daily clean-up, and the weekly verification."""

import logging
import os
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dayclose.deploy.environment import from_chart
from dayclose.deploy.pipelines import readable_pipelines
from dayclose.errors import PassingFault

log = logging.getLogger(__name__)


def _days_ago(days: str) -> datetime:
    return datetime.now(UTC) - timedelta(days=float(days))


def clean_airflow(days: str) -> None:
    horizon = _days_ago(days)
    delete_old_files(Path(from_chart("AIRFLOW__LOGGING__BASE_LOG_FOLDER")), horizon)
    clean = ["airflow", "db", "clean", "--yes", "--skip-archive", "--error-on-cleanup-failure"]
    if subprocess.run([*clean, f"--clean-before-timestamp={horizon.isoformat()}"]).returncode:
        raise PassingFault("airflow db clean failed; its log is above")


def delete_finished_pods(namespace: str, days: str) -> None:
    from kubernetes import client, config

    config.load_incluster_config()
    api, before = client.CoreV1Api(), _days_ago(days)
    for phase in ("Succeeded", "Failed"):
        pods = api.list_namespaced_pod(
            namespace, label_selector="dayclose/pipeline", field_selector=f"status.phase={phase}"
        )
        old = [pod.metadata.name for pod in pods.items if pod.metadata.creation_timestamp < before]
        for name in old:
            api.delete_namespaced_pod(name, namespace)
        log.info("deleted %d pods that had %s", len(old), phase.lower())


def delete_old_files(root: Path, before: datetime) -> None:
    # Ages are read first, because emptying a folder makes it new.
    paths = [Path(parent, name) for parent, folders, files in os.walk(root, topdown=False) for name in files + folders]
    for path in [path for path in paths if path.lstat().st_mtime < before.timestamp() and path.name != "lost+found"]:
        if path.is_symlink() or not path.is_dir():
            path.unlink()
        elif not any(path.iterdir()):
            path.rmdir()


def prune_archives() -> None:
    """Every teardown prunes too. This is for pipelines that are paused or close rarely."""
    _run_on_each("prune")


def verify_warehouses() -> None:
    """A night compares only what has changed."""
    _run_on_each("verify")


def _run_on_each(command: str) -> None:
    codes = {each.name: subprocess.run(["dayclose", command, each.folder]).returncode for each in readable_pipelines()}
    if failed := [name for name, code in codes.items() if code]:
        raise PassingFault(f"could not {command} {', '.join(failed)}; the causes are above")
