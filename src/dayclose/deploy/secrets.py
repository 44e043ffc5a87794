"""Applies secrets/ to a Vault. Doing it again changes nothing."""

import base64
import logging
import secrets
from pathlib import Path
from string import Template
from typing import Any

import yaml

from dayclose.connections.vault import Vault
from dayclose.deploy.environment import Environment
from dayclose.errors import ConfigError

log = logging.getLogger(__name__)


def apply_secrets(
    vault: Vault,
    environment: Environment,
    *,
    folder: Path,
    namespace: str,
    auth_mount: str = "kubernetes",
) -> None:
    policies, roles = _read(folder, environment)
    _mount(vault, "sys/mounts", environment.mount, {"type": "kv", "options": {"version": "2"}})
    _set_up_login(vault, auth_mount)
    for name, policy in policies.items():
        vault.call("PUT", f"sys/policies/acl/{environment.vault_name(name)}", {"policy": policy})
    for name, role in roles.items():
        settings = {
            "bound_service_account_names": role["service_accounts"],
            "bound_service_account_namespaces": [namespace],
            "audience": "vault",
            "token_policies": [environment.vault_name(policy) for policy in role["policies"]],
            # Each process logs in afresh, and Vault does not store batch tokens.
            "token_type": "batch",
            "token_ttl": "10m",
        }
        vault.call("POST", f"auth/{auth_mount}/role/{environment.vault_name(name)}", settings)
        log.info("%s: for %s in %s", environment.vault_name(name), ", ".join(role["service_accounts"]), namespace)
    keys = {
        "fernet_key": base64.urlsafe_b64encode(secrets.token_bytes(32)).decode(),
        "jwt_secret": secrets.token_hex(64),
        "api_secret_key": secrets.token_hex(32),
    }
    vault.ensure(environment.secret("airflow", "keys"), keys)


def _read(folder: Path, environment: Environment) -> tuple[dict[str, str], dict[str, Any]]:
    policies = {
        path.stem: Template(path.read_text()).safe_substitute(mount=environment.mount, environment=environment.name)
        for path in sorted(folder.glob("policies/*.hcl"))
    }
    path = folder / "roles.yaml"
    try:
        roles = yaml.safe_load(path.read_bytes())
        unknown = {policy for role in roles.values() for policy in role["policies"]} - policies.keys()
        unbound = [name for name, role in roles.items() if not role["service_accounts"]]
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}; run this in the repository, or pass --folder") from None
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise ConfigError(f"{path}: each role needs service_accounts and policies ({error})") from None
    if unknown or unbound:
        raise ConfigError(f"{path}: no policy file or no service account for {', '.join([*unknown, *unbound])}")
    return policies, roles


def _set_up_login(vault: Vault, mount: str) -> None:
    _mount(vault, "sys/auth", mount, {"type": "kubernetes"})
    path = f"auth/{mount}/config"
    # Other teams may log in through the same mount, so its settings are never replaced.
    if vault.call("GET", path):
        return
    try:
        vault.call("POST", path, {"kubernetes_host": "https://kubernetes.default.svc"})
    except ConfigError as error:
        raise ConfigError(
            f"{error}\nIf Vault runs outside the cluster, first tell it how to reach Kubernetes: "
            f"vault write {path} kubernetes_host=URL kubernetes_ca_cert=@CA_FILE token_reviewer_jwt=@TOKEN_FILE"
        ) from None


def _mount(vault: Vault, table: str, name: str, wanted: dict[str, Any]) -> None:
    mounted = (vault.call("GET", table) or {})["data"].get(f"{name}/")
    if mounted is None:
        vault.call("POST", f"{table}/{name}", wanted)
    elif any(mounted[key] != value for key, value in wanted.items()):
        raise ConfigError(f"Vault's mount {name} is in use for something else; dayclose needs {wanted}")
