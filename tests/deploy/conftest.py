import subprocess
import uuid
from pathlib import Path

import psycopg
import pytest

from dayclose.warehouse.scratch import conda_programs
from tests.deploy.vault_server import vault_server
from tests.support.project import dayclose

ROOT = Path(__file__).parents[2]
KUBERNETES = {"kubernetes_host": "https://kubernetes.invalid", "disable_local_ca_jwt": True}


@pytest.fixture(scope="session")
def programs():
    return conda_programs("deploy", "kubernetes-helm=4", "vault", "openssl", "actionlint", "shellcheck", "flux")


@pytest.fixture(scope="session")
def tool(programs):
    """Runs one of those programs in the repository. Returns its output, or its errors if it should fail."""

    def run(name, *arguments, stdin="", fails=False):
        command = [programs / name, *map(str, arguments)]
        settings = {"PATH": f"{programs}:/usr/bin:/bin", "HOME": "/nonexistent", "KUBECONFIG": "/nonexistent"}
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=ROOT, env=settings)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    return run


@pytest.fixture(scope="session")
def running_vault(programs, tmp_path_factory):
    with vault_server(programs, tmp_path_factory.mktemp("vault")) as server:
        # Nothing here logs in through Kubernetes; the cluster tests do.
        server.root.call("POST", "sys/auth/kubernetes", {"type": "kubernetes"})
        server.root.call("POST", "auth/kubernetes/config", KUBERNETES)
        yield server


@pytest.fixture
def vault(running_vault, monkeypatch):
    """A Vault that the environment points to, with the root token."""
    for name in ("VAULT_NAMESPACE", "DAYCLOSE_VAULT_ROLE", "DAYCLOSE_VAULT_PATH"):
        monkeypatch.delenv(name, raising=False)
    for name, value in running_vault.settings.items():
        monkeypatch.setenv(name, value)
    return running_vault


@pytest.fixture
def environment(vault):
    """The name of an environment to which secrets/ is applied."""
    name = f"e{uuid.uuid4().hex[:8]}"
    dayclose("apply-secrets", name, "--folder", ROOT / "secrets")
    return name


@pytest.fixture
def become(vault, environment, monkeypatch):
    """Gives this process what a duty's pod has: its folder in Vault, and a token with its role's policies."""

    def become(duty):
        role = vault.root.call("GET", f"auth/kubernetes/role/dayclose-{environment}-{duty}")["data"]
        token = vault.root.call("POST", "auth/token/create", {"policies": role["token_policies"]})
        monkeypatch.setenv("VAULT_TOKEN", token["auth"]["client_token"])
        monkeypatch.setenv("DAYCLOSE_VAULT_PATH", f"dayclose/{environment}/{duty}")

    return become


@pytest.fixture
def owner(server, environment, monkeypatch):
    """Makes `warehouse` the connection of a database's owner, who has CREATEROLE and is no superuser."""
    with psycopg.connect(server.uri(), autocommit=True) as db:
        db.execute(f"create role {environment} login createrole password 'owner'")
        db.execute(f"create database {environment} owner {environment}")
    uri = f"postgres://{environment}:owner@127.0.0.1:{server.port}/{environment}"
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
    return uri
