"""A real Vault on a loopback port, with TLS and outside dev mode."""

import json
import socket
import subprocess
from contextlib import contextmanager

from tenacity import retry, stop_after_delay, wait_fixed

from dayclose.connections.vault import Vault


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class VaultServer:
    def __init__(self, settings):
        anonymous = Vault(settings)
        retry(stop=stop_after_delay(60), wait=wait_fixed(0.1))(anonymous.send)("GET", "sys/seal-status")
        made = anonymous.send("PUT", "sys/init", {"secret_shares": 1, "secret_threshold": 1})
        self.settings, self._key = settings | {"VAULT_TOKEN": made["root_token"]}, made["keys"][0]
        self.root = Vault(self.settings)
        self._unseal()

    @contextmanager
    def sealed(self):
        self.root.call("PUT", "sys/seal")
        try:
            yield
        finally:
            self._unseal()

    def _unseal(self):
        self.root.send("PUT", "sys/unseal", {"key": self._key})


@contextmanager
def vault_server(programs, folder):
    certificate = "-x509 -newkey rsa:2048 -nodes -subj /CN=vault -addext subjectAltName=IP:127.0.0.1"
    command = [programs / "openssl", "req", *certificate.split(), "-keyout", "tls.key", "-out", "tls.crt"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    address = f"127.0.0.1:{free_port()}"
    listener = {"tcp": {"address": address, "tls_cert_file": "tls.crt", "tls_key_file": "tls.key"}}
    config = {"disable_mlock": True, "storage": {"file": {"path": "data"}}, "listener": listener}
    (folder / "vault.json").write_text(json.dumps(config))
    with (folder / "log").open("w") as log:
        command = [programs / "vault", "server", "-config", "vault.json"]
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env={"HOME": str(folder)})
    try:
        yield VaultServer({"VAULT_ADDR": f"https://{address}", "VAULT_CACERT": str(folder / "tls.crt")})
    finally:
        process.kill()
        process.wait()
