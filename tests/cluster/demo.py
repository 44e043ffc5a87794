"""Closes a date of the bank through Airflow, and says how to look at it. It needs only kubectl's access."""

import json
import time

from tests.cluster.bank import FIRST_DAY
from tests.cluster.deployment import NAMESPACE
from tests.cluster.tools import TESTCLUSTER, eventually


def close_a_date(cluster):
    def airflow(*arguments, check=True):
        return cluster.exec("dayclose-scheduler", "airflow", "dags", *arguments, check=check)

    def final_state():
        query = f"select state from dag_run where run_id = '{run}' and state in ('success', 'failed')"
        return cluster.exec("postgres", "psql", "-U", "postgres", "-d", "airflow", "-Atc", query).strip()

    run = f"demo_{int(time.time())}"
    eventually("the DAG", lambda: "close.py" in airflow("details", "bank", "--output=json", check=False))
    airflow("trigger", "bank", f"--run-id={run}", f"--conf={json.dumps({'date': FIRST_DAY})}")
    if eventually("the close", final_state, timeout=900, every=3) != "success":
        raise SystemExit(f"The close failed.\n{cluster.logs(f'dayclose/date={FIRST_DAY}')}")


def say_how_to_look(cluster, context):
    token = cluster.secret("dev-vault")["root-token"]
    read = "read -r VAULT_TOKEN; export VAULT_TOKEN; vault kv get -field=password dayclose/dev/logins/admin"
    password = cluster.exec("vault", "sh", "-c", read, stdin=f"{token}\n")
    if context:
        kubectl = f"kubectl --context {context} -n {NAMESPACE}"
        forward = f"{kubectl} port-forward service/dayclose-api-server 8080"
        end = f"{kubectl} delete namespace {NAMESPACE}"
    else:
        script = f"tests/cluster/{TESTCLUSTER.name}"
        kubectl = f"{script} exec kubectl -n {NAMESPACE}"
        forward = f"{script} forward 8080 {cluster.address('dayclose-api-server')}:8080"
        end = f"{script} down"
    print(f"""
{FIRST_DAY} is published. To open Airflow, run

    {forward}

and log in at http://localhost:8080/dags/bank as admin, with the password {password}

The close's log:  {kubectl} logs --tail=-1 -l dayclose/pipeline=bank,dayclose/date={FIRST_DAY}
To remove it all: {end}""")
