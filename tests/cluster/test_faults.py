"""Faults in the middle of a close, with two of each Airflow component. docs/faults.md has the table."""

import signal
import threading
import time
from contextlib import contextmanager

import httpx
import pytest

from tests.cluster.drill import Drill, open_pager
from tests.cluster.images import NEXT_RELEASE
from tests.cluster.tools import eventually, run

thorough = pytest.mark.thorough
VALUES = {
    "components": {name: {"replicas": 2} for name in ("scheduler", "apiServer", "triggerer")},
    "retries": {"count": 4, "delaySeconds": 5},
}


@pytest.fixture(scope="module")
def pager(cluster):
    cluster.upgrade(VALUES)
    with open_pager(cluster) as pager:
        yield pager


@pytest.fixture
def drill(cluster, pager):
    for name in ("scheduler", "api-server", "triggerer"):
        cluster.kubectl("rollout", "status", f"deployment/dayclose-{name}", "--timeout=5m")
    if not Drill(cluster, pager).published:
        yesterday = Drill(cluster, pager)
        yesterday.start()
        yesterday.ends_published_once()
    return Drill(cluster, pager)


def components(cluster, name):
    pods = cluster.pods(f"app.kubernetes.io/component={name}")
    return [pod for pod in pods if "deletionTimestamp" not in pod["metadata"]]


def kill(cluster, pod):
    """As when its node dies: it gets no chance to tidy up, and does not come back under its name."""
    container = pod["status"]["containerStatuses"][0]["containerID"].partition("://")[2]
    run("ctr", "--namespace=k8s.io", "tasks", "kill", "--all", "--signal=KILL", container)
    cluster.kubectl("delete", "pod", pod["metadata"]["name"], "--force", "--grace-period=0")


def scheduler_of(drill, task):
    address = drill.task(task)["hostname"]
    return next(pod for pod in components(drill.cluster, "scheduler") if pod["status"]["podIP"] == address)


def test_the_scheduler_that_runs_the_build_is_killed(cluster, drill):
    with drill.held_in("build"):
        kill(cluster, scheduler_of(drill, "build"))
    drill.ends_published_once()
    assert "Watching the pod" in drill.airflow.log(drill.run, "build")
    assert drill.airflow.log(drill.run, "ingest.sales").count("sales") > 0, "a log did not outlive its scheduler"


@thorough
def test_an_api_server_is_killed(cluster, drill):
    with drill.held_in("build"):
        kill(cluster, components(cluster, "api-server")[0])
    drill.ends_published_once()


@thorough
@pytest.mark.parametrize("phase", ["wait", "build"])
def test_every_triggerer_is_killed(cluster, drill, phase):
    with drill.held_in(phase):
        for pod in components(cluster, "triggerer"):
            kill(cluster, pod)
    drill.ends_published_once()


@pytest.mark.parametrize(
    "phase", [*(pytest.param(phase, marks=thorough) for phase in ("wait", "ingest", "build", "gate")), "publish"]
)
def test_the_pod_of_a_phase_is_deleted(cluster, drill, phase):
    with drill.held_in(phase):
        (pod,) = drill.pods(phase)
        cluster.kubectl("delete", "pod", pod["metadata"]["name"])
    drill.ends_published_once()
    assert drill.task("ingest.sales" if phase == "ingest" else phase)["try_number"] == 2


@thorough
@pytest.mark.parametrize("phase", ["build", "gate"])
def test_the_task_that_watches_a_pod_gets_sigterm(cluster, drill, phase):
    with drill.held_in(phase):
        scheduler = scheduler_of(drill, phase)["metadata"]["name"]
        script = f"import os; os.kill({drill.task(phase)['pid']}, {int(signal.SIGTERM)})"
        cluster.kubectl("exec", scheduler, "--", "python", "-c", script)
        eventually("another try", lambda: drill.task(phase)["try_number"] == 2)
    drill.ends_published_once()


@thorough
def test_the_build_runs_out_of_memory_once(drill):
    with drill.lock("memory"):
        drill.start()
        eventually("OOMKilled", lambda: "OOMKilled" in str(drill.pods("build")), timeout=300)
        drill.fault_at = time.monotonic()
    drill.ends_published_once()


@thorough
def test_the_build_always_runs_out_of_memory(drill):
    with drill.lock("memory"):
        drill.start()
        eventually("OOMKilled", lambda: "OOMKilled" in str(drill.pods("build")), timeout=300)
        drill.fault_at = time.monotonic()
        drill.ends_red_with_one_alert("OOMKilled")


@thorough
@pytest.mark.parametrize("phase", ["build", "publish"])
def test_postgresql_restarts(cluster, drill, phase):
    """Here one server holds the warehouse, the source and Airflow's own database."""
    with drill.held_in(phase):
        cluster.kubectl("delete", "pod", "--selector=app.kubernetes.io/name=postgres")
    drill.ends_published_once()


@contextmanager
def sealed_vault(cluster):
    cluster.kubectl("scale", "deployment/keeper", "--replicas=0")  # or it would unseal it
    cluster.kubectl("wait", "--for=delete", "pod", "--selector=app.kubernetes.io/name=keeper")
    try:
        cluster.vault.put("sys/seal").raise_for_status()
        yield
    finally:
        cluster.vault.put("sys/unseal", json={"key": cluster.secret("dev-vault")["unseal-key"]})
        cluster.kubectl("scale", "deployment/keeper", "--replicas=1")


@thorough
def test_vault_is_sealed_for_a_minute(cluster, drill):
    with drill.held_in("build") as release, sealed_vault(cluster):
        release()
        time.sleep(60)
    drill.ends_published_once()
    first_try = drill.airflow.log(drill.run, "gate", attempt=1)
    assert "is sealed" in first_try
    assert "defined" not in first_try


@contextmanager
def answering_throughout(airflow):
    failures, done = [], threading.Event()

    def visit():
        while not done.wait(0.5):
            try:
                airflow.http.get(f"{airflow.url}/").raise_for_status()
                airflow.http.get("/dags/drill").raise_for_status()
            except httpx.HTTPError as error:
                failures.append(error)

    visitor = threading.Thread(target=visit)
    visitor.start()
    try:
        yield
    finally:
        done.set()
        visitor.join()
    assert not failures


@contextmanager
def upgraded(cluster, images):
    try:
        cluster.upgrade(VALUES | {"images": images})
        yield
    finally:
        cluster.helm("rollback", "dayclose", "--wait", "--timeout=10m")


@thorough
def test_an_upgrade_adds_a_model_and_removes_one(cluster, drill):
    # The session's token is from before both the upgrade and the rollback, so the keys must stay too.
    with answering_throughout(drill.airflow), drill.held_in("build") as release, upgraded(cluster, NEXT_RELEASE):
        release()
        drill.ends_published_once(release="two")
        assert cluster.sql("select release from drill.added") == [("two",)]
    tomorrow = Drill(cluster, drill.pager)
    tomorrow.start()
    tomorrow.ends_published_once(release="one")


@thorough
def test_an_image_cannot_be_pulled(cluster, drill):
    image, images = cluster.images()["dbtRunner"], ["ctr", "--namespace=k8s.io", "images"]
    # No registry has it, so once the node has lost it, it cannot be pulled.
    run(*images, "tag", "--force", image, f"{image}-kept")
    try:
        with drill.held_in("ingest"):
            run(*images, "remove", image)
        drill.ends_red_with_one_alert(image)
    finally:
        run(*images, "tag", "--force", f"{image}-kept", image)
