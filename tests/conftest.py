import uuid

import psycopg
import pytest

from dayclose.warehouse.scratch import scratch_server


@pytest.fixture(scope="session")
def server():
    with scratch_server() as server:
        yield server


@pytest.fixture
def new_database(server):
    """Makes an empty database and returns its URI."""
    return lambda: server.create_database(f"test_{uuid.uuid4().hex}")


@pytest.fixture
def warehouse(new_database, monkeypatch):
    """A connection to an empty warehouse, which pipelines know as `warehouse`."""
    uri = new_database()
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
    with psycopg.connect(uri, autocommit=True) as db:
        yield db
