"""Materializes a dbt project's assets in this process, from the baked manifest, on Dagster's default storage."""

import os
import tempfile
from pathlib import Path

from dagster import AssetExecutionContext, DagsterInstance, materialize
from dagster_dbt import DbtCliResource, dbt_assets

project = Path(os.environ["PROJECT"])


@dbt_assets(manifest=project / ".baked" / "manifest.json")
def models(context: AssetExecutionContext, dbt: DbtCliResource):
    yield from dbt.cli(["build"], context=context, target_path=Path("/tmp/target")).stream()


with tempfile.TemporaryDirectory() as home:
    instance = DagsterInstance.local_temp(home, overrides={"telemetry": {"enabled": False}})
    dbt = DbtCliResource(project_dir=str(project / "dbt"), profiles_dir="/profiles")
    materialize([models], resources={"dbt": dbt}, instance=instance)
