"""The pipelines in $DAYCLOSE_PIPELINES, sorted into sound and broken ones. It reads files and nothing else."""

import os
import re
from collections.abc import Iterable
from datetime import date, timedelta
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from airflow.sdk import get_parsing_context

from dayclose.errors import ConfigError
from dayclose.plan.graph import load_baked_graph
from dayclose.spec.loader import load_pipeline
from dayclose.spec.pipeline import Pipeline


def folders() -> list[Path]:
    root = Path(os.environ.get("DAYCLOSE_PIPELINES", "pipelines"))
    return sorted(path for path in root.iterdir() if path.is_dir() and path.name[0] not in "._")


def pipelines() -> list[Pipeline]:
    """The sound pipelines. Inside a task, which parses its DAG file again, only the task's own."""
    dag_id = get_parsing_context().dag_id
    if dag_id and not dag_id.startswith("dayclose_"):
        return [find(re.sub("__(deadline|follow)$", "", dag_id))]
    return survey()[0]


def find(name: str) -> Pipeline:
    for folder in sorted(folders(), key=lambda folder: folder.name != name):
        if (loaded := _load([folder], {})) and loaded[0].name == name:
            return loaded[0]
    raise ConfigError(f"this release has no sound pipeline called {name}")


def survey() -> tuple[list[Pipeline], dict[Path, str]]:
    """The sound pipelines, and what is wrong with each other folder."""
    broken: dict[Path, str] = {}
    loaded = {pipeline.name: pipeline for pipeline in _load(folders(), broken)}
    for pipeline in loaded.values():
        try:
            load_baked_graph(pipeline.folder)
            _check_upstreams(pipeline, loaded)
        except Exception as error:  # whatever is wrong with one folder must not stop the others
            broken[pipeline.folder] = str(error) if isinstance(error, ConfigError) else f"{pipeline.folder}: {error!r}"
    return [pipeline for pipeline in loaded.values() if pipeline.folder not in broken], broken


def upstreams_of(pipeline: Pipeline) -> list[str]:
    return pipeline.schedule.after if pipeline.schedule else []


def _load(candidates: Iterable[Path], broken: dict[Path, str]) -> list[Pipeline]:
    loaded: dict[str, Pipeline] = {}
    for folder in candidates:
        try:
            pipeline = load_pipeline(folder)
        except ConfigError as error:
            broken[folder] = str(error)
            continue
        if pipeline.name.startswith("dayclose_") or pipeline.name.endswith(("__deadline", "__follow")):
            broken[folder] = f"{folder}: the name {pipeline.name} is kept for one of dayclose's own DAGs"
        elif rival := loaded.get(pipeline.name):
            # A copied folder must not take over from the one that bears the name.
            keeper, copy = (pipeline, rival) if folder.name == pipeline.name else (rival, pipeline)
            loaded[pipeline.name] = keeper
            broken[copy.folder] = f"{copy.folder}: the name {pipeline.name} is taken by {keeper.folder}"
        else:
            loaded[pipeline.name] = pipeline
    return list(loaded.values())


def _check_upstreams(follower: Pipeline, loaded: dict[str, Pipeline]) -> None:
    where, today = f"{follower.folder}: schedule.after", date.today()
    for name in upstreams_of(follower):
        if name not in loaded:
            raise ConfigError(f"{where}: there is no sound pipeline called {name}")
        upstream = loaded[name]
        first = max(today, upstream.schedule.start or today) if upstream.schedule else today
        for day in follower.calendar.between(first, first + timedelta(days=366)):
            if not upstream.calendar.is_business_date(day):
                raise ConfigError(f"{where}: {name} does not close {day}; give {follower.name} its calendar and end")
    try:
        TopologicalSorter({name: upstreams_of(each) for name, each in loaded.items()}).prepare()
    except CycleError as error:
        if follower.name in error.args[1]:
            raise ConfigError(f"{where}: these wait for each other: {' -> '.join(error.args[1])}") from None
