"""From installing dayclose to a published date, as a team with a dbt project of its own does it.

Run it with `make test-adoption`. The installing and building need the network, so they are no part of pytest's run.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from tests.cluster import existing_airflow, images
from tests.cluster.deployment import Deployment
from tests.cluster.tools import ROOT, TESTCLUSTER, run
from tests.support.project import MON, TODAY, TUE, Folder

# Enough to overflow the triggerer's own log buffer.
MODELS = {f"models/exposure_{number}.sql": f"select {TODAY} as day -- {'x' * 500}" for number in range(30)}


def make_repository(folder):
    uv = Path(sys.executable).with_name("uv")
    os.environ["UV_NATIVE_TLS"] = "1"
    run(uv, "build", "--wheel", "--out-dir", folder)
    for name, source in {"git": f"git+{ROOT.as_uri()}", "wheel": next(folder.glob("*.whl"))}.items():
        run(uv, "venv", "--python", sys.executable, folder / name)
        run(uv, "pip", "install", "--compile-bytecode", "--python", folder / name, source)
        assert "repaired" in run("env", "--chdir=/", folder / name / "bin/dayclose", "demo")
        print(f"Installed from {name}, the demo runs.", flush=True)
    theirs = Folder(folder / "theirs", MODELS, {"name": "risk"})
    run(folder / "git/bin/dayclose", "init", folder / "team", "--dbt", theirs.path / "dbt")
    return folder / "team"


def install(cluster, team, built, **more):
    # What the team's README asks them to fill in.
    values = {"images": built, "vault": {"address": "https://vault:8200", "caConfigMap": "vault-ca"}}
    values |= {"airflow": {"baseUrl": "http://localhost:8080"}, "logs": {"accessMode": "ReadWriteOnce"}}
    values |= {"ingress": {"host": ""}, "monitoring": {"prometheusOperator": False}, **more}
    options = [f"--values={team}/environments/dev/values.yaml", "--values=-", "--force-conflicts", "--wait"]
    cluster.helm("upgrade", "--install", "dayclose", team / "charts/dayclose", *options, stdin=json.dumps(values))
    cluster.helm("test", "dayclose")


def close(cluster, airflow, day):
    path = airflow.trigger("risk", date=str(day))
    airflow.call("PATCH", "/dags/risk", json={"is_paused": False})
    assert airflow.finish(path) == "success", airflow.states(path)
    assert cluster.sql("select day from risk.exposure_0") == [(day,)]
    for model in MODELS:
        assert f"select '{day}'::date" in airflow.log(path, f"models.{Path(model).stem}")
    assert f"risk {day}: published" in airflow.http.get(f"{airflow.url}/dayclose/?until={day}").text


def on_the_cluster(team, built, their_airflow):
    cluster = Deployment()
    install(cluster, team, built)
    close(cluster, cluster.airflow("admin"), MON)
    assert cluster.exec("dayclose-scheduler", "ls", "/opt/dayclose/pipelines").split() == ["risk"]
    print("The team's own repository published a date.")

    existing_airflow.create_namespace()
    install(cluster, team, built, **existing_airflow.VALUES)
    airflow = existing_airflow.start(cluster, their_airflow)
    close(cluster, airflow, TUE)
    assert airflow.finish(airflow.trigger("theirs")) == "success"
    assert airflow.get("/importErrors")["import_errors"] == []
    print("An Airflow that the team already had published the next.")


if __name__ == "__main__" and sys.argv[1:]:
    on_the_cluster(Path(sys.argv[1]), json.loads(sys.argv[2]), sys.argv[3])
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        repository = make_repository(Path(scratch))
        their_images = images.build(repository)
        airflow_image = existing_airflow.build(Path(scratch, "airflow"), their_images["dbtRunner"])
        images.load([*their_images.values(), airflow_image])
        arguments = [repository, json.dumps(their_images), airflow_image]
        print(run(TESTCLUSTER, "exec", sys.executable, "-m", __spec__.name, *arguments))
