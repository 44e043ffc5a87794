"""Puts generated pipelines on the throwaway cluster, and times their runs."""

import json
import subprocess
import sys
from collections.abc import Mapping
from datetime import datetime

from benchmarks.projects import generate
from tests.cluster import images
from tests.cluster.airflow_api import Airflow
from tests.cluster.deployment import Deployment
from tests.cluster.tools import TESTCLUSTER, cluster_programs, run


def build_images(sizes: Mapping[str, int]) -> dict[str, str]:
    """Starts a new cluster. The images hold a pipeline of each name, with that many models, and no other."""
    cluster_programs()
    run(TESTCLUSTER, "down")
    run(TESTCLUSTER, "up")
    with images.build_context(test_pipelines=False) as context:
        run("rm", "-r", context / "pipelines")
        for name, models in sizes.items():
            generate(context / "pipelines" / name, models, name=name)
        return images.build_services() | images.build(context)


def go_on_inside(module: str, built: Mapping[str, str]) -> None:
    """Images are built outside the cluster's network, and the rest happens inside it, with --images."""
    images.load(built.values())
    command = [TESTCLUSTER, "exec", sys.executable, "-m", module, *sys.argv[1:], "--images", json.dumps(built)]
    subprocess.run(command, check=True)
    run(TESTCLUSTER, "down")


def install(built: Mapping[str, str]) -> Deployment:
    cluster = Deployment(value_files=["benchmarks/values.yaml"])
    cluster.install({key: built[key] for key in images.IMAGES}, services={key: built[key] for key in images.SERVICES})
    return cluster


def seconds_until(airflow: Airflow, path: str, *prefixes: str) -> list[float]:
    """Waits for the run. For each prefix, from the trigger until the last task whose id starts so was final."""
    if airflow.finish(path, timeout=1800) != "success":
        sys.exit(f"{path} failed: {airflow.states(path)}")
    start = datetime.fromisoformat(airflow.get(path)["run_after"])
    ends = {name: datetime.fromisoformat(task["end_date"]) for name, task in airflow.tasks(path).items()}
    return [
        (max(end for name, end in ends.items() if name.startswith(prefix)) - start).total_seconds()
        for prefix in prefixes
    ]
