"""Airflow's keys and its own database, reached without importing Airflow."""

import configparser
import os
import re
from pathlib import Path

import psycopg

from dayclose.connections.vault import Vault
from dayclose.deploy.environment import from_chart
from dayclose.errors import ConfigError, PassingFault

_OPTIONS = {
    "database_uri": ("database", "sql_alchemy_conn"),
    "fernet_key": ("core", "fernet_key"),
    "jwt_secret": ("api_auth", "jwt_secret"),
    "api_secret_key": ("api", "secret_key"),
}
HEARTBEAT_SECONDS = 30


def read_keys() -> dict[str, str]:
    if folder := os.getenv("DAYCLOSE_KEYS"):
        keys = {path.name: path.read_text().strip() for path in Path(folder).iterdir() if path.name in _OPTIONS}
        mend = "add it to the Secret named in airflow.keysSecret"
    else:
        path = f"{from_chart('DAYCLOSE_VAULT_PATH')}/keys"
        keys = Vault().read(path) or {}
        mend = f"run dayclose apply-secrets, then: vault kv patch {path} database_uri=-"
    if missing := [name for name in _OPTIONS if not keys.get(name)]:
        raise ConfigError(f"Airflow's keys lack {', '.join(missing)}; {mend}")
    return keys


def write_config() -> None:
    """Puts the keys in airflow.cfg, on a volume in memory, so that a running pod outlasts a sealed Vault."""
    keys = read_keys()
    keys["database_uri"] = _with_scheme(keys["database_uri"], "postgresql+psycopg")
    config = configparser.ConfigParser()
    config.read_dict({section: {option: keys[key].replace("%", "%%")} for key, (section, option) in _OPTIONS.items()})
    with open(from_chart("AIRFLOW_CONFIG"), "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        config.write(file)


def connect_metadata() -> psycopg.Connection:
    config = configparser.ConfigParser()
    config.read(os.getenv("AIRFLOW_CONFIG", ""))
    uri = config.get(*_OPTIONS["database_uri"], fallback=None) or read_keys()["database_uri"]
    try:
        return psycopg.connect(_with_scheme(uri, "postgresql"), autocommit=True, connect_timeout=5)
    except psycopg.ProgrammingError:
        # The parser's own message could quote the password.
        raise ConfigError("Airflow's database_uri is not a PostgreSQL URI; percent-encode its password") from None
    except psycopg.OperationalError as error:
        raise PassingFault(f"cannot reach Airflow's database: {error}") from None


def check_heartbeat(job_type: str) -> None:
    """What `airflow jobs check --local` does, at a twentieth of the cost."""
    with connect_metadata() as db:
        alive = db.execute(
            """select 1 from job where job_type = %s and hostname = %s and state = 'running'
                and latest_heartbeat > now() - %s * interval '1 second'""",
            [job_type, from_chart("POD_IP"), HEARTBEAT_SECONDS],
        ).fetchone()
    if not alive:
        raise PassingFault(f"this pod's {job_type} has sent no heartbeat for {HEARTBEAT_SECONDS} s")


def _with_scheme(uri: str, scheme: str) -> str:
    return re.sub(r"^postgres[\w+]*(?=://)", scheme, uri)
