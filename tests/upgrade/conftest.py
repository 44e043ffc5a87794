import shutil
import subprocess
import uuid

import psycopg
import pytest
import yaml

from tests.support.project import Folder
from tests.upgrade.fixture import FIXTURE, SALT, create_readers, postgres_program


class KeptFolder(Folder):
    """A copy of the fixture's pipeline, byte for byte."""

    def __init__(self, path):
        self.path = shutil.copytree(FIXTURE / "shop", path)
        self.spec = yaml.safe_load((path / "pipeline.yaml").read_text())


@pytest.fixture(scope="session")
def restore(server):
    """Makes a database from one of the fixture's dumps, and returns its URI."""
    create_readers(server)
    for name in ("warehouse", "plain"):
        uri = server.create_database(f"format_1_{name}")
        load = [postgres_program("psql"), "-qX1", "-v", "ON_ERROR_STOP=1", "-f", FIXTURE / f"{name}.sql", uri]
        subprocess.run(load, check=True, stdout=subprocess.DEVNULL)

    def restore(name):
        copy = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(server.uri(), autocommit=True) as db:
            db.execute(f"create database {copy} template format_1_{name}")
        return server.uri(copy)

    return restore


@pytest.fixture
def warehouse_uri(restore, monkeypatch):
    """The warehouse as the old release left it."""
    uri = restore("warehouse")
    monkeypatch.delenv("DAYCLOSE_VAULT_PATH", raising=False)
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
    monkeypatch.setenv("SHOP_SALT", SALT)
    return uri


@pytest.fixture
def shop(tmp_path, warehouse_uri):
    return KeptFolder(tmp_path / "shop")
