"""The chart as Argo CD uses it: rendered and applied, with no hooks and no order. It leaves no Helm release behind."""

import json
import secrets

import pytest

from tests.cluster.deployment import CHART
from tests.cluster.drill import Drill, open_pager

pytestmark = pytest.mark.thorough


def test_prod_values_are_admitted(cluster):
    values = {"images": cluster.images(), "monitoring": {"prometheusOperator": False}}
    values["logs"] = {"existingClaim": "dayclose-logs"}
    values["networkPolicy"] = {"egress": {"all": [{"ports": [{"port": 5432}]}]}}
    text = cluster.helm(
        "template", CHART, "--values=environments/prod/values.yaml", "--values=-", stdin=json.dumps(values)
    )
    options = ["--server-side", "--force-conflicts", "--dry-run=server", "--warnings-as-errors"]
    without_tests = "--selector=dayclose/job!=doctor"
    assert "ingress" in cluster.kubectl("apply", *options, without_tests, "--filename=-", stdin=text)


def test_install_upgrade_and_rollback_with_kubectl_apply(cluster):
    # A new database makes it a first install, and its keys come from a Secret rather than from Vault.
    database = f"airflow_{secrets.token_hex(4)}"
    cluster.sql(f"create database {database} owner airflow", role="postgres")
    keys = cluster.read_secret("airflow/keys")
    keys["database_uri"] = f"{keys['database_uri'].rpartition('/')[0]}/{database}"
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "airflow-keys"}, "stringData": keys}
    cluster.kubectl("apply", "--filename=-", stdin=json.dumps(secret))
    images = cluster.images()
    cluster.helm("uninstall", "dayclose", "--wait")

    def sync(slots, **users):
        values = {
            "images": images,
            "airflow": {"keysSecret": "airflow-keys", "users": users},
            "pools": {"adhoc": slots},
        }
        command = ["template", "dayclose", CHART, "--skip-tests", *cluster.value_options, "--values=-"]
        prune = ["--prune", "--selector=app.kubernetes.io/name=dayclose", "--prune-allowlist=batch/v1/Job"]
        cluster.kubectl("apply", *prune, "--filename=-", stdin=cluster.helm(*command, stdin=json.dumps(values)))
        cluster.kubectl(
            "rollout", "status", "deployment", "--selector=app.kubernetes.io/name=dayclose", "--timeout=10m"
        )
        cluster.kubectl(
            "wait", "--for=condition=Complete", "job", "--selector=app.kubernetes.io/component=setup-airflow"
        )

    def active_users():
        return {
            row[0]
            for row in cluster.sql("select username from ab_user where active", role="postgres", database=database)
        }

    sync(2)
    cluster.forget_logins()
    airflow = cluster.airflow()
    sync(3, carol=["viewer"])
    assert (airflow.get("/pools/adhoc")["slots"], "carol" in active_users()) == (3, True)
    sync(2)
    assert (airflow.get("/pools/adhoc")["slots"], "carol" in active_users()) == (2, False)
    with open_pager(cluster) as pager:
        drill = Drill(cluster, pager)
        drill.start()
        drill.ends_published_once()
