import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dayclose.connections import get_connection
from dayclose.connections.vault import Denied, Vault
from dayclose.errors import ConfigError, PassingFault
from tests.deploy.conftest import KUBERNETES, ROOT
from tests.deploy.vault_server import free_port
from tests.support.project import dayclose


@pytest.fixture
def core(vault, environment, become, monkeypatch):
    """The path of a connection that the ingest duty can read. The environment holds a decoy."""
    path = f"dayclose/{environment}/ingest/connections/core"
    vault.root.write(path, {"conn_uri": "postgres://etl:p%40ss@core:5432/bank"})
    monkeypatch.setenv("AIRFLOW_CONN_CORE", "postgres://decoy")
    become("ingest")
    return path


def test_a_connection_is_read_afresh_as_a_uri_or_as_fields(vault, core):
    assert get_connection("core").password == "p@ss"
    vault.root.write(core, {"conn_type": "postgres", "host": "core", "port": "6432", "password": "rotated"})
    assert (get_connection("core").password, get_connection("core").port) == ("rotated", 6432)


@pytest.mark.parametrize("endpoint", ["data", "metadata"])
def test_a_deleted_connection_is_missing_and_no_other_store_is_asked(vault, core, endpoint):
    vault.root.call("DELETE", core.replace("/", f"/{endpoint}/", 1))
    with pytest.raises(ConfigError, match=f"core is not defined; add it with: vault kv put {core}"):
        get_connection("core")


def test_a_sealed_vault_is_a_passing_fault(vault, core):
    with vault.sealed(), pytest.raises(PassingFault, match="is sealed"):
        get_connection("core")
    assert get_connection("core").host == "core"


def test_an_unreachable_vault_is_a_passing_fault(core, monkeypatch):
    monkeypatch.setenv("VAULT_ADDR", f"https://127.0.0.1:{free_port()}")
    with pytest.raises(PassingFault, match="is unreachable"):
        get_connection("core")


def test_the_404_of_a_proxy_is_not_a_missing_connection(core, monkeypatch):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.handle_request).start()
        monkeypatch.setenv("VAULT_ADDR", f"http://127.0.0.1:{proxy.server_port}")
        with pytest.raises(PassingFault, match="answered 404"):
            get_connection("core")


def test_an_unknown_certificate_is_refused(core, monkeypatch):
    monkeypatch.delenv("VAULT_CACERT")
    with pytest.raises(ConfigError, match=r"is not trusted.*VAULT_CACERT"):
        get_connection("core")


def test_each_duty_reads_only_its_own_folder_in_its_own_environment(environment, become):
    duties = ["ingest", "build", "gate", "publish", "airflow"]
    folders = [f"{name}/{each}" for name in (environment, f"{environment}-2") for each in [*duties, "reader", "logins"]]

    def is_readable(folder):
        try:
            return Vault().read(f"dayclose/{folder}/connections/warehouse") is None
        except Denied:
            return False

    for duty in duties:
        become(duty)
        assert list(filter(is_readable, folders)) == [f"{environment}/{duty}"]
        with pytest.raises(Denied):
            Vault().write(f"dayclose/{environment}/{duty}/connections/warehouse", {"conn_uri": "x://"})


def test_applying_again_keeps_the_keys_and_the_login_settings(vault, environment):
    keys = vault.root.read(f"dayclose/{environment}/airflow/keys")
    dayclose("apply-secrets", environment, "--folder", ROOT / "secrets")
    assert vault.root.read(f"dayclose/{environment}/airflow/keys") == keys
    assert vault.root.call("GET", "auth/kubernetes/config")["data"].items() >= KUBERNETES.items()


def test_mistakes_in_applying_are_named(vault, tmp_path):
    assert "'*' is not a usable name" in dayclose("apply-secrets", "*", expect=2)
    assert "roles.yaml: No such file" in dayclose("apply-secrets", "dev", "--folder", tmp_path, expect=2)
    options = ["--folder", ROOT / "secrets", "--mount", "cubbyhole"]
    assert "cubbyhole is in use for something else" in dayclose("apply-secrets", "dev", *options, expect=2)


def test_airflow_reports_a_sealed_vault_and_asks_no_other_store(vault, environment, core, tmp_path):
    settings = {"url": os.environ["VAULT_ADDR"], "verify": os.environ["VAULT_CACERT"], "mount_point": "dayclose"}
    settings |= {"token": os.environ["VAULT_TOKEN"], "connections_path": f"{environment}/ingest/connections"}
    variables = os.environ | {
        "AIRFLOW_HOME": str(tmp_path),
        "AIRFLOW__SECRETS__BACKEND": "dayclose.airflow.secrets.StrictVaultBackend",
        "AIRFLOW__SECRETS__BACKEND_KWARGS": json.dumps(settings),
    }
    script = "from airflow.sdk import BaseHook; print(BaseHook.get_connection('core').host)"
    with vault.sealed():
        done = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True)
    assert "decoy" not in done.stdout
    assert f"cannot read the connection core: Vault at {settings['url']} is sealed" in done.stderr
