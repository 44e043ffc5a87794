"""The pipelines in $DAYCLOSE_PIPELINES, sorted into sound and broken ones. It reads files and nothing else."""

import re
from datetime import date, timedelta
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from airflow.sdk import get_parsing_context

from dayclose.errors import ConfigError
from dayclose.plan.graph import load_baked_graph
from dayclose.spec.discovery import discover_pipelines, find_pipeline
from dayclose.spec.pipeline import Pipeline


def pipelines() -> list[Pipeline]:
    """The sound pipelines. Inside a task, which parses its DAG file again, only the task's own."""
    dag_id = get_parsing_context().dag_id
    if dag_id and not dag_id.startswith("dayclose_"):
        return [find(re.sub("__(deadline|follow)$", "", dag_id))]
    return survey()[0]


def find(name: str) -> Pipeline:
    return find_pipeline(name)


def survey() -> tuple[list[Pipeline], dict[Path, str]]:
    """The sound pipelines, and what is wrong with each other folder."""
    found = discover_pipelines()
    loaded, broken = found.pipelines, found.broken
    for pipeline in loaded.values():
        try:
            load_baked_graph(pipeline.folder)
            _check_upstreams(pipeline, loaded)
        except Exception as error:  # whatever is wrong with one folder must not stop the others
            broken[pipeline.folder] = str(error) if isinstance(error, ConfigError) else f"{pipeline.folder}: {error!r}"
    return [pipeline for pipeline in loaded.values() if pipeline.folder not in broken], broken


def upstreams_of(pipeline: Pipeline) -> list[str]:
    return pipeline.schedule.after if pipeline.schedule else []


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
