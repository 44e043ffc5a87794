"""The two charts on a cluster: installing them, and reaching what they run."""

import base64
import json
import ssl
from functools import cached_property

import httpx
import psycopg

from dayclose.connections import Connection
from tests.cluster.airflow_api import Airflow
from tests.cluster.tools import TESTCLUSTER, client_programs, run

NAMESPACE = "dayclose-dev"
CHART = "charts/dayclose"


class Deployment:
    """On the throwaway cluster, unless a context is named. Vault, SQL and Airflow need `testcluster exec`."""

    def __init__(self, context=None, *, value_files=("environments/dev/values.yaml", "tests/cluster/values.yaml")):
        self._kubectl = (
            [client_programs() / "kubectl", f"--context={context}"] if context else [TESTCLUSTER, "exec", "kubectl"]
        )
        self._helm = (
            [client_programs() / "helm", f"--kube-context={context}"] if context else [TESTCLUSTER, "exec", "helm"]
        )
        self.value_options = [f"--values={path}" for path in value_files]
        self._sessions = {}

    def kubectl(self, *arguments, **options):
        return run(*self._kubectl, f"--namespace={NAMESPACE}", *arguments, **options)

    def helm(self, *arguments, **options):
        return run(*self._helm, f"--namespace={NAMESPACE}", *arguments, **options)

    def get(self, *arguments):
        return json.loads(self.kubectl("get", *arguments, "--output=json"))

    def pods(self, selector):
        return self.get("pods", f"--selector={selector}")["items"]

    def logs(self, selector):
        everything = ["--tail=-1", "--all-containers", "--ignore-errors", "--max-log-requests=200"]
        return self.kubectl("logs", f"--selector={selector}", *everything, check=False)

    def exec(self, workload, *command, **options):
        """For instance: exec("dayclose-scheduler", "airflow", "dags", "list")."""
        return self.kubectl("exec", "--stdin", "--quiet", f"deployment/{workload}", "--", *command, **options)

    def install(self, images, *, services=None, wait="10m"):
        """`services` are the images of the development chart; without them it stays as it is."""
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE, "labels": labels}}
        self.kubectl("apply", "--filename=-", stdin=json.dumps(namespace))
        if services is not None:
            values = json.dumps({"images": services | {"ingest": images["ingest"]}})
            options = ["--values=environments/dev/services.yaml", "--values=-", "--wait", f"--timeout={wait}"]
            self.helm("upgrade", "--install", "dayclose-dev", "charts/dayclose-dev", *options, stdin=values)
        self.upgrade({"images": images}, wait=wait)

    def upgrade(self, values, *, wait="10m"):
        """Installs or upgrades the platform's chart, with the images that it has unless `values` name others."""
        images = values.get("images") or self.images()
        options = [*self.value_options, "--values=-", "--force-conflicts", "--wait", f"--timeout={wait}"]
        self.helm("upgrade", "--install", "dayclose", CHART, *options, stdin=json.dumps(values | {"images": images}))

    def images(self):
        return json.loads(self.helm("get", "values", "dayclose", "--output=json"))["images"]

    def address(self, service):
        return self.get("service", service)["spec"]["clusterIP"]

    def secret(self, name):
        return {key: base64.b64decode(value).decode() for key, value in self.get("secret", name)["data"].items()}

    @cached_property
    def vault(self):
        """A client with the root token."""
        tls = ssl.create_default_context(cadata=self.get("configmap", "vault-ca")["data"]["ca.crt"])
        tls.check_hostname = False
        token = self.secret("dev-vault")["root-token"]
        url = f"https://{self.address('vault')}:8200/v1"
        return httpx.Client(base_url=url, headers={"X-Vault-Token": token}, verify=tls, trust_env=False, timeout=60)

    def read_secret(self, path):
        return self.vault.get(f"dayclose/data/dev/{path}").raise_for_status().json()["data"]["data"]

    def put_connection(self, duty, conn_id, uri=None, **fields):
        data = {"conn_uri": uri} if uri else fields
        self.vault.post(f"dayclose/data/dev/{duty}/connections/{conn_id}", json={"data": data}).raise_for_status()

    def connect(self, role="reader", database="warehouse"):
        """As a duty, as `postgres`, or as a database's owner: `warehouse`, `source` or `airflow_owner`."""
        if role in ("postgres", "warehouse", "source", "airflow_owner"):
            user = role.removesuffix("_owner")
            login = {"user": user, "password": self.secret("dev-keys")[user]}
        else:
            login = Connection.parse("warehouse", self.read_secret(f"{role}/connections/warehouse")).libpq()
        return psycopg.connect(**login | {"host": self.address("postgres"), "dbname": database}, autocommit=True)

    def sql(self, query, parameters=None, *, role="reader", database="warehouse"):
        with self.connect(role, database) as db:
            cursor = db.execute(query, parameters)
            return cursor.fetchall() if cursor.description else None

    def airflow(self, user="operator"):
        """The users are those of tests/cluster/values.yaml and environments/dev/values.yaml."""
        if user not in self._sessions:
            url = f"http://{self.address('dayclose-api-server')}:8080"
            self._sessions[user] = Airflow(url, user, self.read_secret(f"logins/{user}")["password"])
        return self._sessions[user]

    def forget_logins(self):
        self._sessions.clear()

    def prepare_bank(self, day, *, spoil=None):
        """Writes a day of the bank's sources, which also repairs it."""
        command = 'python -m dayclose.demo.bank prepare --core-uri "$SOURCE_URI" --inbox /inbox "$@"'
        self.exec(
            "sources", "sh", "-c", command, "-", "--from", day, "--to", day, *(["--spoil", spoil] if spoil else [])
        )

    def describe(self):
        """What to show when something fails."""
        pods = self.kubectl("get", "pods", "--sort-by=.metadata.creationTimestamp", check=False).splitlines()[-30:]
        warnings = self.kubectl("events", "--types=Warning", check=False).splitlines()[-15:]
        report = [*pods, *warnings]
        for name, ready, state, *_ in (line.split() for line in pods if line.count(" ") > 3):
            if name.startswith("dayclose-scheduler") or (state != "Completed" and ready.startswith("0/")):
                logs = self.kubectl("logs", name, "--all-containers", "--ignore-errors", "--tail=25", check=False)
                report += [f"--- {name}", *(line[:400] for line in logs.splitlines())]
        return "\n".join(report)
