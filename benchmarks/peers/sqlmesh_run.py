"""One night of a dbt project under SQLMesh, which runs its tests as audits. The first night applies the plan."""

import os
import shutil
import sys
from pathlib import Path

from sqlmesh import Context
from sqlmesh.core.config import ModelDefaultsConfig
from sqlmesh.dbt.loader import sqlmesh_config

project = shutil.copytree(Path(os.environ["PROJECT"], "dbt"), Path("/tmp/project"))
defaults = ModelDefaultsConfig(start="2025-12-01")
config = sqlmesh_config(
    project,
    profiles_dir=Path(os.environ["DBT_PROFILES_DIR"]),
    model_defaults=defaults,
    disable_anonymized_analytics=True,
)
context = Context(paths=project, config=config)
if context.state_reader.get_environment("prod"):
    assert context.run(execution_time=sys.argv[1], skip_janitor=True).is_success
else:
    context.plan(execution_time=sys.argv[1], auto_apply=True, no_prompts=True)
