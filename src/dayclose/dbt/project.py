"""A parsed dbt project."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

import yaml

from dayclose.dbt import internals, lineage
from dayclose.dbt.session import OFFLINE, Session, session
from dayclose.plan.build import BuildOptions
from dayclose.plan.graph import BAKED_FOLDER, Graph
from dayclose.spec.pipeline import Pipeline

# Fixed, so that a commit always bakes to the same graph; a month's end, so that month-end models are in it.
_ANY_DATE = date(2026, 3, 31)


class Project:
    def __init__(self, dbt: Session, schema: str) -> None:
        """Parses with `schema` as target.schema, so that whatever freezes at parse time points there."""
        self.dbt, self.pipeline, self.parsed_schema = dbt, dbt.pipeline, schema
        self.manifest = dbt.prepare("parse", "--no-partial-parse", "--no-write-json")
        self.official_schemas = {schema: self.pipeline.publish.schema_name}
        self.nodes = lineage.read_nodes(self.manifest, self.pipeline, schema)
        self.graph = lineage.choose(self.manifest, self.pipeline, self.nodes)

    def asked_for(self, options: BuildOptions) -> set[str]:
        """The nodes that the options single out."""
        asked = {self.graph.find(name).id for name in options.rebuild}
        if options.select or options.exclude:
            where = f"{self.pipeline.name}: --select"
            asked |= lineage.select(self.manifest, self.graph.nodes, options.select, options.exclude, where)
        return asked

    def point_into(self, schema_for: Callable[[str], str]) -> None:
        """Moves every node, and each source that dayclose loads or builds, into the workspace."""
        resources = lineage.resources(self.manifest)
        for key, node in self.nodes.items():
            if node.schema and node.is_ours:
                self.official_schemas[schema_for(node.schema)] = node.schema
                internals.move(resources[key], schema_for(node.schema))
            elif node.schema and self.parsed_schema in resources[key].schema:
                internals.move(resources[key], node.schema)  # beside the official tables, but not one of them
        self.manifest.build_flat_graph()

    def configure(self, nodes: Collection[str], **config: Any) -> None:
        for key in self.manifest.nodes.keys() & nodes:
            for name, value in config.items():
                setattr(self.manifest.nodes[key].config, name, value)

    def log_every_table(self) -> None:
        """A crash empties an unlogged table, while the ledger still vouches for it."""
        for node in self.manifest.nodes.values():
            node.config.extra.pop("unlogged", None)

    def build_published_views_as_tables(self) -> None:
        """So that dbt's tests see the very rows that are published."""
        for key, node in self.graph.nodes.items():
            if node.published and node.kind == "model" and node.materialized in ("view", "materialized_view"):
                config = self.manifest.nodes[key].config
                # Hooks and contracts are written for a view. Those views are frozen after the build.
                if not (config.pre_hook or config.post_hook or config.contract.enforced):
                    config.materialized = "table"
                    if node.materialized == "view":
                        config.extra.pop("indexes", None)


@contextmanager
def parsed(
    pipeline: Pipeline, libpq: Mapping[str, Any], schema: str, variables: Mapping[str, Any]
) -> Iterator[Project]:
    with session(pipeline, libpq, schema, variables) as dbt:
        if _lacks_packages(pipeline):
            dbt.prepare("deps")
        yield Project(dbt, schema)


def read_graph(pipeline: Pipeline, day: date | None = None) -> Graph:
    """Needs no warehouse."""
    with parsed(pipeline, OFFLINE, pipeline.publish.schema_name, pipeline.vars_for(day or _ANY_DATE)) as project:
        return project.graph


def bake(pipeline: Pipeline) -> Graph:
    """Installs the packages, and writes the manifest and the graph that is drawn from it."""
    schema = pipeline.publish.schema_name
    with session(pipeline, OFFLINE, schema, pipeline.vars_for(_ANY_DATE)) as dbt:
        dbt.prepare("deps")
        project = Project(dbt, schema)
        folder = pipeline.folder / BAKED_FOLDER
        folder.mkdir(exist_ok=True)
        project.manifest.write(str(folder / "manifest.json"))
        (folder / "graph.json").write_text(json.dumps(project.graph.to_json()))
        return project.graph


def _lacks_packages(pipeline: Pipeline) -> bool:
    folder = pipeline.project_dir
    if not any((folder / name).is_file() for name in ("packages.yml", "dependencies.yml")):
        return False
    try:
        settings = yaml.safe_load((folder / "dbt_project.yml").read_bytes())
        return not any((folder / settings.get("packages-install-path", "dbt_packages")).glob("*"))
    except (yaml.YAMLError, AttributeError):
        return False  # dbt's parse describes the mistake
