"""The pipelines that an image holds."""

import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from dayclose.errors import ConfigError
from dayclose.spec.discovery import discover_pipelines
from dayclose.spec.pipeline import Pipeline

log = logging.getLogger(__name__)

_COMMANDS_AT_ONCE = 4


def readable_pipelines() -> list[Pipeline]:
    """One broken folder must not stop the others' upgrade, clean-up or metrics."""
    found = discover_pipelines()
    for cause in found.broken.values():
        log.warning("leaving out %s", cause)
    return list(found.pipelines.values())


def all_pipelines() -> list[Pipeline]:
    """Refuses a broken folder, and a release with no pipeline."""
    found = discover_pipelines()
    if found.broken:
        raise ConfigError("\n".join(found.broken.values()))
    if not found.pipelines:
        raise ConfigError("there are no pipelines; run this in the repository, or set DAYCLOSE_PIPELINES")
    return list(found.pipelines.values())


def run_on_each(command: str) -> None:
    """Runs a command such as bake or check on every pipeline, each in a process of its own, as dbt needs."""

    def run(pipeline: Pipeline) -> int:
        return subprocess.run([sys.executable, "-m", "dayclose", command, pipeline.folder]).returncode

    pipelines = all_pipelines()
    with ThreadPoolExecutor(_COMMANDS_AT_ONCE) as pool:
        codes = list(pool.map(run, pipelines))
    if failed := [pipeline.name for pipeline, code in zip(pipelines, codes, strict=True) if code]:
        raise ConfigError(f"could not {command} {', '.join(failed)}; the causes are above")


def warehouses() -> list[str]:
    return sorted({pipeline.warehouse for pipeline in readable_pipelines()})
