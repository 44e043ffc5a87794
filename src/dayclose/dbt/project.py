"""A parsed dbt project."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

import yaml

from dayclose.dbt import lineage
from dayclose.dbt.code import Code
from dayclose.dbt.session import OFFLINE, Session, session
from dayclose.plan.build import BuildOptions
from dayclose.plan.graph import BAKED_FOLDER, Graph
from dayclose.spec.pipeline import Pipeline
from dayclose.spec.release import lock_file_kept

# Fixed, so that a commit always bakes to the same graph; a month's end, so that month-end models are in it.
_ANY_DATE = date(2026, 3, 31)


class Project:
    def __init__(self, dbt: Session) -> None:
        self.dbt, self.pipeline = dbt, dbt.pipeline
        self.manifest = dbt.prepare("parse", "--no-partial-parse", "--no-write-json")
        self.code = Code(self.manifest, dbt.vars)
        self.graph = lineage.choose(self.manifest, self.pipeline, self.code)

    def asked_for(self, options: BuildOptions) -> set[str]:
        """The nodes that the options single out."""
        asked = {self.graph.find(name).id for name in options.rebuild}
        if options.select or options.exclude:
            where = f"{self.pipeline.name}: --select"
            asked |= lineage.select(self.manifest, self.graph.nodes, options.select, options.exclude, where)
        return asked

    def configure(self, nodes: Collection[str], **config: Any) -> None:
        for key in self.manifest.nodes.keys() & nodes:
            for name, value in config.items():
                setattr(self.manifest.nodes[key].config, name, value)

    def log_every_table(self) -> None:
        """A crash empties an unlogged table, while the ledger still vouches for it."""
        for node in self.manifest.nodes.values():
            node.config.extra.pop("unlogged", None)


@contextmanager
def parsed(pipeline: Pipeline, libpq: Mapping[str, Any], variables: Mapping[str, Any]) -> Iterator[Project]:
    with session(pipeline, libpq, variables) as dbt:
        if _lacks_packages(pipeline):
            _install_packages(dbt)
        yield Project(dbt)


@contextmanager
def parsed_offline(pipeline: Pipeline, day: date | None = None) -> Iterator[Project]:
    """Needs no warehouse."""
    with parsed(pipeline, OFFLINE, pipeline.vars_for(day or _ANY_DATE)) as project:
        yield project


def read_graph(pipeline: Pipeline, day: date | None = None) -> Graph:
    with parsed_offline(pipeline, day) as project:
        return project.graph


def bake(pipeline: Pipeline) -> Graph:
    """Installs the packages, and writes the manifest and the graph that is drawn from it."""
    with session(pipeline, OFFLINE, pipeline.vars_for(_ANY_DATE)) as dbt:
        _install_packages(dbt)
        project = Project(dbt)
        folder = pipeline.folder / BAKED_FOLDER
        folder.mkdir(exist_ok=True)
        project.manifest.write(str(folder / "manifest.json"))
        (folder / "graph.json").write_text(json.dumps(project.graph.to_json()))
        return project.graph


def _install_packages(dbt: Session) -> None:
    with lock_file_kept(dbt.pipeline.project_dir):
        dbt.prepare("deps")


def _lacks_packages(pipeline: Pipeline) -> bool:
    folder = pipeline.project_dir
    if not any((folder / name).is_file() for name in ("packages.yml", "dependencies.yml")):
        return False
    try:
        settings = yaml.safe_load((folder / "dbt_project.yml").read_bytes())
        return not any((folder / settings.get("packages-install-path", "dbt_packages")).glob("*"))
    except (yaml.YAMLError, AttributeError):
        return False  # dbt's parse describes the mistake
