import uuid

import psycopg
import pytest

from dayclose.warehouse.scratch import scratch_server

pytest.register_assert_rewrite("tests.support")


@pytest.fixture(scope="session")
def server():
    with scratch_server() as server:
        yield server


@pytest.fixture
def new_database(server):
    """Makes an empty database and returns its URI."""
    return lambda: server.create_database(f"test_{uuid.uuid4().hex}")


@pytest.fixture
def warehouse_uri(new_database, monkeypatch):
    """An empty warehouse, which pipelines know as `warehouse`."""
    uri = new_database()
    monkeypatch.delenv("DAYCLOSE_VAULT_PATH", raising=False)
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
    return uri


@pytest.fixture
def warehouse(warehouse_uri):
    with psycopg.connect(warehouse_uri, autocommit=True) as db:
        yield db
