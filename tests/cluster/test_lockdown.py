"""What each part may do, and what it leaves behind. It follows test_close, whose closes it searches."""

import json
import uuid

import httpx
import pytest

from dayclose.deploy.doctor import connections_of
from dayclose.spec.loader import load_pipeline
from dayclose.warehouse.roles import DUTIES
from tests.cluster import bank
from tests.cluster.tools import ROOT, eventually


def run_in(cluster, phase, script):
    """Runs Python in a pod made from the phase's own template, and returns what it printed."""
    scheduler = cluster.get("deployment", "dayclose-scheduler")["spec"]["template"]
    pod = json.loads(scheduler["metadata"]["annotations"]["dayclose/pods"])["pods"][phase]
    pod["metadata"]["name"] = name = f"script-{uuid.uuid4().hex[:8]}"
    pod["spec"]["containers"][0]["command"] = ["python", "-c", script]
    cluster.kubectl("create", "--filename=-", stdin=json.dumps(pod))
    eventually(name, lambda: cluster.get("pod", name)["status"]["phase"] in ("Succeeded", "Failed"))
    return cluster.kubectl("logs", name)


def as_administrator(cluster, *arguments):
    """Runs dayclose where the development chart does, with Vault's root token and the warehouse's owner."""
    owner = f"postgres://warehouse:{cluster.secret('dev-keys')['warehouse']}@postgres:5432/warehouse"
    settings = f"""export VAULT_ADDR=https://vault:8200 VAULT_CACERT=/tmp/tls.crt AIRFLOW_CONN_WAREHOUSE={owner}
        export VAULT_TOKEN={cluster.secret("dev-vault")["root-token"]}
        cd /opt/dayclose && dayclose "$@" """
    cluster.exec("keeper", "sh", "-s", *arguments, stdin=settings)


def test_the_namespace_admits_only_restricted_pods(cluster):
    refusal = cluster.kubectl("run", "plain", "--image=any", "--dry-run=server", check=False)
    assert 'violates PodSecurity "restricted' in refusal


def test_the_build_reads_neither_the_sources_secrets_nor_another_environments(cluster):
    as_administrator(cluster, "apply-secrets", "prod")
    script = """if True:
        import os
        from dayclose.connections.vault import Denied, Vault
        for role, path in [
            ("dev-build", "dev/build/connections/warehouse"),
            ("dev-build", "dev/ingest/connections/core_banking"),
            ("dev-ingest", "dev/ingest/connections/core_banking"),
            ("dev-build", "prod/build/connections/warehouse"),
            ("prod-build", "prod/build/connections/warehouse"),
        ]:
            try:
                vault = Vault({**os.environ, "DAYCLOSE_VAULT_ROLE": f"dayclose-{role}"})
                print(vault.read(f"dayclose/{path}")["login"])
            except Denied:
                print("denied")
    """
    assert run_in(cluster, "build", script).split() == ["dayclose_dev_build", *["denied"] * 4]


def test_no_password_is_left_anywhere(cluster):
    passwords = {duty: cluster.read_secret(f"{duty}/connections/warehouse")["password"] for duty in DUTIES}
    passwords |= (
        cluster.secret("dev-keys") | cluster.read_secret("airflow/keys") | cluster.read_secret("logins/operator")
    )
    # Each place, with a word that shows it was really read.
    places = {
        "pod logs": (cluster.logs("app.kubernetes.io/name"), "loans_match_ledger"),
        "pod specs": (cluster.kubectl("get", "pods,jobs,configmaps,events", "--output=json"), bank.FIRST_DAY),
        "Helm's release": (cluster.helm("get", "all", "dayclose"), "VAULT_ADDR"),
        "task logs": (cluster.exec("dayclose-scheduler", "grep", "-rh", "", "/var/log/airflow"), "loans_match_ledger"),
        # XCom, rendered templates, serialized DAGs and triggers are all in it.
        "Airflow's database": (cluster.exec("postgres", "pg_dump", "-U", "postgres", "airflow"), "loans_match_ledger"),
        "the warehouse": (cluster.exec("postgres", "pg_dump", "-U", "postgres", "warehouse"), "loans_match_ledger"),
    }
    assert [place for place, (text, word) in places.items() if word not in text] == []
    assert [(name, place) for name in passwords for place in places if passwords[name] in places[place][0]] == []


def test_the_next_pods_use_a_rotated_password(cluster):
    old = cluster.read_secret("build/connections/warehouse")["password"]
    as_administrator(cluster, "create-roles", "dev", "--rotate")
    assert cluster.read_secret("build/connections/warehouse")["password"] != old
    run, state = bank.close(cluster, "2026-01-17")
    assert state == "success"
    assert max(task["try_number"] for task in cluster.airflow().tasks(run).values()) == 1
    assert bank.totals(cluster, "2026-01-17") == bank.expected_totals("2026-01-17")


@pytest.mark.parametrize(("user", "starts", "approves"), [("viewer", 0, 0), ("operator", 1, 0), ("approver", 0, 1)])
def test_each_login_has_its_own_rights(cluster, user, starts, approves):
    http, run = cluster.airflow(user).http, "/dags/bank/dagRuns/none"
    assert http.get("/dags/bank").is_success
    assert "Closes" in http.get("/plugins").text
    assert http.get("/dags/bank", headers={"Authorization": ""}).status_code == 401
    # Neither request is complete, so one that is allowed fails in another way.
    assert (http.post("/dags/bank/dagRuns", json={}).status_code != 403) == starts
    assert (http.patch(f"{run}/taskInstances/gate/-1/hitlDetails", json={}).status_code != 403) == approves
    assert http.get("/connections").status_code == 403


def test_the_exporter_reports_the_closes_and_airflow(cluster):
    (pod,) = cluster.pods("app.kubernetes.io/component=metrics")
    text = httpx.get(f"http://{pod['status']['podIP']}:9090/metrics", trust_env=False, timeout=60).text
    values = dict(line.removeprefix("dayclose_").rsplit(" ", 1) for line in text.splitlines() if line[0] != "#")
    assert float(values['published_rows{pipeline="bank",table="bank.mart_loans"}']) > 0
    assert float(values['airflow_pool_slots{pool="backfill"}']) == 4
    for component in ("scheduler", "triggerer", "dag-processor"):
        assert float(values[f'airflow_heartbeat_age_seconds{{component="{component}"}}']) < 60


def test_helm_test_passes_and_names_what_is_wrong(cluster):
    for folder in ROOT.glob("tests/cluster/*pipelines/*"):
        for duty in ("ingest", "airflow"):
            for conn_id in connections_of(load_pipeline(folder), duty):
                cluster.put_connection(duty, conn_id, "http://its-own-test-sets-it")
    assert "ok     connection core_banking" in cluster.helm("test", "dayclose", "--logs")

    resize = "update slot_pool set slots = slots + %s where pool = 'adhoc'"
    cluster.sql(resize, [1], role="postgres", database="airflow")
    try:
        assert "failed" in cluster.helm("test", "dayclose", "--filter=name=dayclose-doctor-airflow", check=False)
    finally:
        cluster.sql(resize, [-1], role="postgres", database="airflow")
    assert "WRONG  pools: adhoc has 3 slots" in cluster.kubectl("logs", "dayclose-doctor-airflow")


def test_the_clean_up_removes_old_runs_and_pods_and_no_data(cluster):
    age = "update dag_run set start_date = now() - interval '1 year' where conf ->> 'date' = %s returning id"
    assert cluster.sql(age, [bank.FIRST_DAY], role="postgres", database="airflow")
    assert cluster.pods("dayclose/pipeline=bank")
    marts, jobs = bank.marts(cluster), []
    for name in ("clean-airflow", "delete-pods", "prune-archives", "verify-warehouses"):
        spec = cluster.get("cronjob", f"dayclose-{name}")["spec"]["jobTemplate"]["spec"]
        container = spec["template"]["spec"]["containers"][0]
        container["command"] = ["0" if word == "3" else word for word in container["command"]]  # podDays
        job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"generateName": f"{name}-"}, "spec": spec}
        jobs += cluster.kubectl("create", "--filename=-", "--output=name", stdin=json.dumps(job)).split()
    cluster.kubectl("wait", "--for=condition=Complete", "--timeout=3m", *jobs)
    assert not cluster.pods("dayclose/pipeline=bank")
    dates = {run["conf"].get("date") for run in cluster.airflow().get("/dags/bank/dagRuns")["dag_runs"]}
    assert (bank.FIRST_DAY in dates, "2026-01-16" in dates) == (False, True)
    assert bank.marts(cluster) == marts
