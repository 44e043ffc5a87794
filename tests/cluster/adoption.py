"""From installing dayclose to a published date, as a team with a dbt project of its own does it.

Run it with `make test-adoption`. The installing and building need the network, so they are no part of pytest's run.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from tests.cluster import images
from tests.cluster.deployment import Deployment
from tests.cluster.tools import ROOT, TESTCLUSTER, run
from tests.support.project import TODAY, Folder

DAY = "2026-01-15"


def make_repository(folder):
    uv, dayclose = Path(sys.executable).with_name("uv"), folder / "venv/bin/dayclose"
    os.environ["UV_NATIVE_TLS"] = "1"
    run(uv, "venv", "--python", sys.executable, folder / "venv")
    run(uv, "pip", "install", "--python", folder / "venv", f"git+{ROOT.as_uri()}")
    assert "repaired" in run(dayclose, "demo")
    theirs = Folder(folder / "theirs", {"models/exposure.sql": f"select {TODAY} as day"}, {"name": "risk"})
    run(dayclose, "init", folder / "team", "--dbt", theirs.path / "dbt")
    return folder / "team"


def deploy_and_close(team, built):
    cluster = Deployment()
    # What the team's README asks them to fill in.
    values = {"images": built, "vault": {"address": "https://vault:8200", "caConfigMap": "vault-ca"}}
    values |= {"airflow": {"baseUrl": "http://localhost:8080"}, "logs": {"accessMode": "ReadWriteOnce"}}
    values |= {"ingress": {"host": ""}, "monitoring": {"prometheusOperator": False}}
    options = [f"--values={team}/environments/dev/values.yaml", "--values=-", "--force-conflicts", "--wait"]
    cluster.helm("upgrade", "--install", "dayclose", team / "charts/dayclose", *options, stdin=json.dumps(values))

    airflow = cluster.airflow("admin")
    close = airflow.trigger("risk", date=DAY)
    airflow.call("PATCH", "/dags/risk", json={"is_paused": False})
    assert airflow.finish(close) == "success", airflow.states(close)
    assert cluster.sql("select day::text from risk.exposure") == [(DAY,)]
    assert cluster.exec("dayclose-scheduler", "ls", "/opt/dayclose/pipelines").split() == ["risk"]
    print(f"The team's own repository published {DAY}.")


if __name__ == "__main__" and sys.argv[1:]:
    deploy_and_close(Path(sys.argv[1]), json.loads(sys.argv[2]))
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        repository = make_repository(Path(scratch))
        their_images = images.build(repository)
        images.load(their_images.values())
        print(run(TESTCLUSTER, "exec", sys.executable, "-m", __spec__.name, repository, json.dumps(their_images)))
