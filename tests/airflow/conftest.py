import json
import os
import tempfile
from pathlib import Path

import pytest
import yaml

from dayclose.plan.graph import Graph, Node

# Airflow reads these when it is imported, and would otherwise write to the user's ~/airflow.
_home = tempfile.TemporaryDirectory()
os.environ |= {"AIRFLOW_HOME": _home.name, "AIRFLOW__CORE__LOAD_EXAMPLES": "False"}

DAGS = Path(__file__).parents[2] / "dags"


@pytest.fixture
def graph_of():
    """A graph from {name: "its parents"}. A name may start with its folder, and a test's starts with test_."""

    def make(lineage, **settings):
        nodes = {}
        for path, parents in lineage.items():
            folder, _, name = path.rpartition("/")
            own = {"kind": "model", "materialized": "table", "schema": "shop", "table": name}
            if name.startswith("test_"):
                own = {"kind": "test", "owner": parents.split()[-1]}
            own |= settings.get(name, {})
            nodes[name] = Node(
                id=name, name=name, parents=parents.split(), folder=f"models/{folder}".rstrip("/"), **own
            )
        return Graph(nodes)

    return make


@pytest.fixture
def add_pipeline(tmp_path, monkeypatch, graph_of):
    monkeypatch.setenv("DAYCLOSE_PIPELINES", str(tmp_path))
    monkeypatch.delenv("DAYCLOSE_PODS", raising=False)

    def add(name, graph=None, folder=None, **spec):
        path = tmp_path / (folder or name)
        (path / ".baked").mkdir(parents=True)
        (path / "pipeline.yaml").write_text(
            yaml.safe_dump({"name": name, "dbt": {}, "publish": {"schema": name}} | spec)
        )
        (path / ".baked/graph.json").write_text(json.dumps((graph or graph_of({"a": "", "b": "a"})).to_json()))
        return path

    return add


@pytest.fixture
def parse():
    from airflow.dag_processing.dagbag import DagBag

    return lambda: DagBag(DAGS)
