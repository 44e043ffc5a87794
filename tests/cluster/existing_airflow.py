"""A stock Airflow with a DAG of its own, to which dayclose is added by the very steps of the manual."""

import json
import shutil

import yaml

from tests.cluster import images
from tests.cluster.airflow_api import Airflow
from tests.cluster.tools import ROOT, TESTCLUSTER, run
from tests.support.manual import blocks

PAGE = "existing-airflow.md"
VALUES = yaml.safe_load(*blocks(PAGE, "yaml values.yaml"))
NAMESPACE, (ACCOUNT, _) = VALUES["existingAirflow"].values()
THEIR_DAG = """
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

with DAG("theirs", is_paused_upon_creation=False):
    BashOperator(task_id="greet", bash_command="echo hello")
"""


def build(folder, dbt_runner):
    folder.mkdir()
    shutil.copy(ROOT / "images/airflow/requirements.txt", folder)
    (folder / "theirs.py").write_text(THEIR_DAG)
    stock = images.build_stand_in("airflow", folder)
    (folder / "Dockerfile").write_text(*blocks(PAGE, "dockerfile"))
    return images.build_one("their-airflow", folder, AIRFLOW=stock, DBT_RUNNER=dbt_runner)


def kubectl(*arguments, **options):
    return run(TESTCLUSTER, "exec", "kubectl", f"--namespace={NAMESPACE}", *arguments, **options)


def create_namespace():
    kubectl("create", "namespace", NAMESPACE)
    kubectl("create", "serviceaccount", ACCOUNT)


def start(cluster, image):
    mount = yaml.safe_load(*blocks(PAGE, "yaml pod.yaml"))
    container = {"name": "airflow", "image": image, "command": ["airflow", "standalone"]}
    container["volumeMounts"] = mount["volumeMounts"]
    container["readinessProbe"] = {"httpGet": {"path": "/api/v2/version", "port": 8080}, "periodSeconds": 2}
    spec = {"serviceAccountName": ACCOUNT, "volumes": mount["volumes"], "containers": [container]}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "airflow"}, "spec": spec}
    kubectl("create", "--filename=-", stdin=json.dumps(pod))
    kubectl("wait", "--for=condition=Ready", "--timeout=5m", "pod/airflow")

    login = cluster.read_secret("airflow/connections/warehouse")
    uri = f"postgres://{login['login']}:{login['password']}@{cluster.address('postgres')}/{login['schema']}"
    kubectl("exec", "--stdin", "airflow", "--", "sh", "-e", stdin=f"LEDGER_URI={uri}\n{blocks(PAGE, 'sh')[0]}")
    address = kubectl("get", "pod/airflow", "--output=jsonpath={.status.podIP}")
    passwords = kubectl("exec", "airflow", "--", "cat", "/root/airflow/simple_auth_manager_passwords.json.generated")
    return Airflow(f"http://{address}:8080", "admin", json.loads(passwords)["admin"])
