"""Vault's HTTP API, on the standard library, because every pod pays for what this module imports."""

import json
import os
import ssl
import urllib.request
from collections.abc import Mapping
from functools import cached_property
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote

from dayclose.errors import ConfigError, DaycloseError, PassingFault


class Denied(ConfigError):
    """Vault's policies do not allow the request."""


class Vault:
    """A session with Vault, set up by the variables of Vault's own CLI and those of docs/secrets.md."""

    def __init__(self, settings: Mapping[str, str] = os.environ) -> None:
        self._settings = settings
        self.address = settings.get("VAULT_ADDR", "").rstrip("/")
        if not self.address.startswith(("https://", "http://")):
            raise ConfigError("set VAULT_ADDR to Vault's address, like https://vault.example.com:8200")

    def read(self, path: str) -> dict[str, Any] | None:
        """The fields of the KV secret MOUNT/PATH, or None if Vault says that there is none."""
        answer = self.call("GET", _data_path(path))
        return answer["data"]["data"] if answer else None

    def write(self, path: str, fields: Mapping[str, Any]) -> None:
        self.call("POST", _data_path(path), {"data": fields})

    def ensure(self, path: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The secret at the path, which is made from `fields` only if there never was one."""
        if (existing := self.read(path)) is not None:
            return existing
        self.call("POST", _data_path(path), {"data": fields, "options": {"cas": 0}})
        return dict(fields)

    def call(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> dict[str, Any] | None:
        return self.send(method, path, body, token=self._token)

    def send(
        self, method: str, path: str, body: Mapping[str, Any] | None = None, *, token: str = ""
    ) -> dict[str, Any] | None:
        headers = {"X-Vault-Token": token, "X-Vault-Namespace": self._settings.get("VAULT_NAMESPACE")}
        request = urllib.request.Request(
            f"{self.address}/v1/{quote(path)}",
            data=None if body is None else json.dumps(body).encode(),
            headers={name: value for name, value in headers.items() if value},
            method=method,
        )
        try:
            with urllib.request.urlopen(request, timeout=10, context=self._tls) as response:
                return json.loads(response.read() or "{}")
        except HTTPError as refusal:
            reasons = _reasons(refusal)
            if (method, refusal.code, reasons) == ("GET", 404, ""):
                return None
            raise self._explain(refusal.code, path, reasons) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, ssl.SSLCertVerificationError):
                raise ConfigError(
                    f"the certificate of Vault at {self.address} is not trusted ({cause.verify_message}); "
                    "name its CA in VAULT_CACERT, or in the chart's vault.caConfigMap"
                ) from None
            raise PassingFault(f"Vault at {self.address} is unreachable: {cause}") from None

    def _explain(self, status: int, path: str, reasons: str) -> DaycloseError:
        if "sealed" in reasons:
            return PassingFault(f"Vault at {self.address} is sealed; unseal it")
        if status == 403:
            return Denied(f"Vault at {self.address} denied {path} ({reasons}); see dayclose apply-secrets")
        kind = ConfigError if status in (400, 404, 405) and reasons != _NOT_VAULT else PassingFault
        return kind(f"Vault at {self.address} answered {status} for {path}: {reasons}")

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        authority = self._settings.get("VAULT_CACERT") or None
        try:
            return ssl.create_default_context(cafile=authority)
        except OSError as error:
            raise ConfigError(f"VAULT_CACERT: cannot read a CA from {authority}: {error.strerror}") from None

    @cached_property
    def _token(self) -> str:
        if not (role := self._settings.get("DAYCLOSE_VAULT_ROLE")):
            if not (token := self._settings.get("VAULT_TOKEN", "").strip()):
                raise ConfigError("set VAULT_TOKEN, for instance to the output of: vault print token")
            return token
        identity = Path(self._settings.get("DAYCLOSE_VAULT_JWT", "/var/run/secrets/vault/token"))
        if not identity.is_file():
            raise ConfigError(f"cannot log in to Vault as {role}: no service account token at {identity}")
        path = f"auth/{self._settings.get('DAYCLOSE_VAULT_AUTH', 'kubernetes')}/login"
        try:
            answer = self.send("POST", path, {"role": role, "jwt": identity.read_text().strip()})
        except Denied as denial:
            if "not authorized" in str(denial):
                raise
            # Vault says no more than "permission denied" when it cannot reach Kubernetes to check the token.
            raise PassingFault(f"could not log in as {role}: {denial}") from None
        assert answer
        return answer["auth"]["client_token"]


_NOT_VAULT = "the answer is not Vault's"


def _reasons(refusal: HTTPError) -> str:
    # A proxy's 404 in front of a Vault that is down must not read as a missing secret.
    try:
        answer = json.load(refusal)
        deleted = "data" in answer
        return "" if deleted else " ".join("; ".join(answer["errors"]).split())
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return _NOT_VAULT


def _data_path(path: str) -> str:
    mount, _, rest = path.partition("/")
    return f"{mount}/data/{rest}"
