"""Airflow connections, read without Airflow: from Vault on a cluster, from the environment on a laptop."""

import os

from dayclose.connections.connection import Connection
from dayclose.errors import ConfigError

__all__ = ["Connection", "get_connection"]


def get_connection(conn_id: str) -> Connection:
    if folder := os.environ.get("DAYCLOSE_VAULT_PATH"):
        from dayclose.connections.vault import Vault

        path = f"{folder}/connections/{conn_id}"
        if (fields := Vault().read(path)) is None:
            raise ConfigError(f"the connection {conn_id} is not defined; add it with: vault kv put {path} conn_uri=-")
        return Connection.parse(conn_id, fields)
    variable = f"AIRFLOW_CONN_{conn_id.upper()}"
    if variable not in os.environ:
        raise ConfigError(f"the connection {conn_id} is not defined; set {variable} to its URI")
    return Connection.parse(conn_id, os.environ[variable])
