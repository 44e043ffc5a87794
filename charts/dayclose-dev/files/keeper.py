"""Does for the throwaway services what an administrator does for real ones, then keeps Vault unsealed."""

import base64
import json
import logging
import secrets
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psycopg

from dayclose.connections import Connection
from dayclose.connections.vault import Vault
from dayclose.deploy.environment import Environment
from dayclose.deploy.roles import create_roles
from dayclose.deploy.rollout import patiently
from dayclose.deploy.secrets import apply_secrets

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
NAMESPACE = (ACCOUNT / "namespace").read_text()
VAULT = {"VAULT_ADDR": "https://vault:8200", "VAULT_CACERT": "/tmp/tls.crt"}
# Each is a database and its owner. None is a superuser.
DATABASES = {"airflow": "", "source": "", "warehouse": "createrole"}

kubernetes = httpx.Client(
    base_url=f"https://kubernetes.default.svc/api/v1/namespaces/{NAMESPACE}",
    headers={"Authorization": f"Bearer {(ACCOUNT / 'token').read_text()}"},
    verify=ssl.create_default_context(cafile=ACCOUNT / "ca.crt"),
    timeout=60,
)


def kept(kind, name, make):
    """The data of a Secret or ConfigMap, which is made only once."""
    found = kubernetes.get(f"/{kind}/{name}")
    if found.status_code == 404:
        field = "stringData" if kind == "secrets" else "data"
        found = kubernetes.post(f"/{kind}", json={"metadata": {"name": name}, field: make()})
    data = found.raise_for_status().json()["data"]
    return {key: base64.b64decode(value).decode() for key, value in data.items()} if kind == "secrets" else data


def new_certificate():
    options = "-x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=vault -addext subjectAltName=DNS:vault"
    subprocess.run(
        ["openssl", "req", *options.split(), "-keyout", "tls.key", "-out", "tls.crt"], cwd="/tmp", check=True
    )
    return {name: Path("/tmp", name).read_text() for name in ("tls.key", "tls.crt")}


@patiently
def initialize_vault():
    Vault(VAULT).send("GET", "sys/seal-status")
    made = Vault(VAULT).send("PUT", "sys/init", {"secret_shares": 1, "secret_threshold": 1})
    return {"unseal-key": made["keys"][0], "root-token": made["root_token"]}


@patiently
def unseal(key):
    if Vault(VAULT).send("GET", "sys/seal-status")["sealed"]:
        Vault(VAULT).send("PUT", "sys/unseal", {"key": key})


@patiently
def create_databases(uris):
    with psycopg.connect(uris["postgres"], autocommit=True) as db:
        for name, attributes in DATABASES.items():
            if not db.execute("select 1 from pg_database where datname = %s", [name]).fetchone():
                password = Connection.parse(name, uris[name]).password.encode()
                verifier = db.pgconn.encrypt_password(password, name.encode()).decode()
                db.execute(f"drop role if exists {name}; create role {name} login {attributes} password '{verifier}'")
                db.execute(f"create database {name} owner {name}")


@patiently
def fill_vault(vault, environment, uris, connections):
    apply_secrets(vault, environment, folder=Path("/opt/dayclose/secrets"), namespace=NAMESPACE)
    keys = environment.secret("airflow", "keys")
    vault.write(keys, vault.read(keys) | {"database_uri": uris["airflow"]})
    create_roles(vault, environment, Connection.parse("warehouse", uris["warehouse"]))
    for conn_id, connection in connections.items():
        for duty in connection["duties"]:
            uri = connection["uri"].replace("$SOURCE_URI", uris["source"])
            vault.write(environment.secret(duty, "connections", conn_id), {"conn_uri": uri})


def main(environment, connections):
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    passwords = kept("secrets", "dev-keys", lambda: {name: secrets.token_hex(24) for name in ("postgres", *DATABASES)})
    certificate = kept("secrets", "dev-tls", new_certificate)["tls.crt"]
    kept("configmaps", "vault-ca", lambda: {"ca.crt": certificate})
    Path(VAULT["VAULT_CACERT"]).write_text(certificate)
    uris = {name: f"postgres://{name}:{password}@postgres:5432/{name}" for name, password in passwords.items()}
    create_databases(uris)
    keys = kept("secrets", "dev-vault", initialize_vault)
    unseal(keys["unseal-key"])
    vault = Vault(VAULT | {"VAULT_TOKEN": keys["root-token"]})
    fill_vault(vault, Environment(environment), uris, json.loads(connections))
    Path("/tmp/ready").touch()
    while True:
        time.sleep(5)
        unseal(keys["unseal-key"])


main(*sys.argv[1:])
