"""Calls dbt in this process, with a profile written from a connection."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml
from dbt.cli.main import dbtRunner, dbtRunnerResult

from dayclose.dbt.shortcuts import shortcuts
from dayclose.errors import ConfigError
from dayclose.spec.pipeline import Pipeline

_PASSWORD = "DBT_ENV_SECRET_DAYCLOSE_PASSWORD"  # dbt scrubs variables with this prefix from its messages
_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-use-colors", "--no-send-anonymous-usage-stats"]
# The server ends a query whose client has died, even by kill -9. Nothing waits for the disk until the build is
# recorded, as a crash before that loses a table only together with its result.
_SERVER_SETTINGS = "-c client_connection_check_interval=1000 -c synchronous_commit=off"
OFFLINE = {"host": "warehouse.invalid", "user": "dayclose", "dbname": "warehouse"}


@dataclass(frozen=True)
class Session:
    pipeline: Pipeline
    folder: Path
    vars: Mapping[str, Any]

    def invoke(
        self, command: str, *args: str, manifest: Any = None, callbacks: Sequence[Callable[[Any], None]] = ()
    ) -> dbtRunnerResult:
        common = {
            "--project-dir": self.pipeline.project_dir,
            "--profiles-dir": self.folder,
            "--profile": "dayclose",
            "--target": self.pipeline.dbt.target,
            "--log-path": self.folder,
            "--vars": yaml.safe_dump(dict(self.vars)),
        }
        if command != "deps":
            common["--target-path"] = self.folder
        options = [str(part) for option in common.items() for part in option]
        return dbtRunner(manifest, list(callbacks)).invoke([command, *options, *_QUIET, *args])

    def prepare(self, command: str, *args: str) -> Any:
        """Runs a command whose failure is a mistake in the project."""
        outcome = self.invoke(command, *args)
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if not outcome.success:
            raise ConfigError(f"{self.pipeline.project_dir}: dbt {command} failed: {outcome.exception}")
        return outcome.result


@contextmanager
def session(pipeline: Pipeline, libpq: Mapping[str, Any], variables: Mapping[str, Any]) -> Iterator[Session]:
    if not (pipeline.project_dir / "dbt_project.yml").is_file():
        raise ConfigError(
            f"{pipeline.folder / 'pipeline.yaml'}: dbt.project: there is no dbt_project.yml in {pipeline.project_dir}"
        )
    target = {
        "port": 5432,
        **libpq,
        "type": "postgres",
        "password": f"{{{{ env_var('{_PASSWORD}') }}}}",
        "schema": pipeline.publish.schema_name,
        "application_name": "dayclose dbt",
        "threads": pipeline.dbt.threads,
    }
    environment = {
        _PASSWORD: libpq.get("password", ""),
        "DO_NOT_TRACK": "1",
        "PGOPTIONS": f"{os.getenv('PGOPTIONS', '')} {_SERVER_SETTINGS}",
    }
    with tempfile.TemporaryDirectory(prefix="dayclose-dbt-") as folder, patch.dict(os.environ, environment):
        profiles = {"dayclose": {"target": pipeline.dbt.target, "outputs": {pipeline.dbt.target: target}}}
        Path(folder, "profiles.yml").write_text(yaml.safe_dump(profiles))
        with shortcuts():
            yield Session(pipeline, Path(folder), variables)
