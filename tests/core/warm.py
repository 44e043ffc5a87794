"""Importing this parses a project once, which fills dbt's caches for the processes that fork afterwards."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import dayclose.closing.history
import dayclose.closing.lookback  # noqa: F401
from dayclose.dbt.project import read_graph
from dayclose.spec.loader import load_pipeline
from tests.core.shop import Shop

# The static parser starts threads, which a fork would wait for in vain.
with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, DBT_STATIC_PARSER="false"):
    read_graph(load_pipeline(Shop(Path(folder)).path))
