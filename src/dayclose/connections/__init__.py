"""Airflow connections, read without Airflow."""

import os

from dayclose.connections.connection import Connection
from dayclose.errors import ConfigError

__all__ = ["Connection", "get_connection"]


def get_connection(conn_id: str) -> Connection:
    variable = f"AIRFLOW_CONN_{conn_id.upper()}"
    if variable not in os.environ:
        raise ConfigError(f"the connection {conn_id} is not defined; set {variable} to its URI")
    return Connection.parse(conn_id, os.environ[variable])
