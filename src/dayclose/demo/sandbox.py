"""A copy of the bank example whose every connection leads to something private."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from dayclose.demo.bank.books import Books
from dayclose.demo.bank.extracts import prepare_day
from dayclose.demo.bank.fx_api import fx_api_in_background
from dayclose.spec.loader import load_pipeline
from dayclose.spec.pipeline import Pipeline

_GENERATED = shutil.ignore_patterns(".*", "inbox", "target", "logs", "dbt_packages")
_USERS_SETTINGS = ("AIRFLOW_CONN_", "DAYCLOSE_VAULT_", "DBT_", "PG")


@dataclass(frozen=True)
class Sandbox:
    pipeline: Pipeline
    core_uri: str

    def prepare(self, books: Books, spoil: str | None = None) -> None:
        prepare_day(self.core_uri, self.pipeline.folder / "inbox", books, spoil)


def copy_example(name: str, into: Path) -> Path:
    """A wheel holds the example beside this file; a checkout holds it at its root."""
    here = Path(__file__).parent
    packaged = here / "pipelines" / name
    example = packaged if packaged.is_dir() else here.parents[2] / "pipelines" / name
    return shutil.copytree(example, into / name, ignore=_GENERATED, copy_function=shutil.copyfile)


@contextmanager
def without_users_settings() -> Iterator[None]:
    """Hides what could lead a connection elsewhere: Airflow's, Vault's, dbt's and libpq's variables."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_USERS_SETTINGS)}
    with patch.dict(os.environ, environment, clear=True):
        yield


@contextmanager
def private_bank(*, warehouse_uri: str, core_uri: str) -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory(prefix="dayclose-demo-") as folder, fx_api_in_background() as fx_uri:
        connections = {"WAREHOUSE": warehouse_uri, "CORE_BANKING": core_uri, "FX_API": fx_uri}
        environment = {f"AIRFLOW_CONN_{name}": uri for name, uri in connections.items()}
        with patch.dict(os.environ, environment, no_proxy="127.0.0.1"):
            yield Sandbox(load_pipeline(copy_example("bank", Path(folder))), core_uri)
