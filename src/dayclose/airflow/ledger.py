"""Airflow's way into the ledger, through its own secrets backend and a role that only reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from airflow.sdk import BaseHook
from airflow.sdk.exceptions import AirflowNotFoundException, AirflowSecretsBackendAccessDenied

from dayclose.connections import Connection
from dayclose.errors import ConfigError, PassingFault
from dayclose.warehouse.database import Database, explain

# Every look-up is a login to Vault, so the triggerer keeps what works. A rotated password fails once.
_working: dict[str, dict[str, Any]] = {}
_OPTIONS: dict[str, Any] = {"application_name": "dayclose airflow", "tcp_user_timeout": 30_000}


def airflow_connection(conn_id: str) -> Connection:
    try:
        found = BaseHook.get_connection(conn_id)
    except AirflowSecretsBackendAccessDenied as error:
        raise PassingFault(str(error)) from None
    except AirflowNotFoundException:
        raise ConfigError(f"the connection {conn_id} is not defined for Airflow; add it to Vault") from None
    fields = ("conn_type", "host", "port", "login", "password", "schema", "extra")
    return Connection.parse(conn_id, {name: getattr(found, name) for name in fields})


def open_ledger(conn_id: str) -> Database:
    parameters = _working.pop(conn_id, None) or airflow_connection(conn_id).libpq()
    db = psycopg.connect(**parameters, **_OPTIONS, autocommit=True, prepare_threshold=None)
    db.execute("set statement_timeout = '30s'")
    _working[conn_id] = parameters
    return db


@contextmanager
def ledger(conn_id: str) -> Iterator[Database]:
    try:
        with open_ledger(conn_id) as db:
            yield db
    except psycopg.Error as error:
        raise explain(error) from None
