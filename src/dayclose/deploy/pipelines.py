"""The pipelines that an image holds."""

import logging

from dayclose.deploy.environment import pipeline_folders
from dayclose.errors import ConfigError
from dayclose.spec.loader import load_pipeline
from dayclose.spec.pipeline import Pipeline

log = logging.getLogger(__name__)


def readable_pipelines() -> list[Pipeline]:
    """One broken folder must not stop the others' upgrade, clean-up or metrics."""
    pipelines = []
    for folder in pipeline_folders():
        try:
            pipelines.append(load_pipeline(folder))
        except ConfigError as error:
            log.warning("leaving out %s", error)
    return pipelines


def warehouses() -> list[str]:
    return sorted({pipeline.warehouse for pipeline in readable_pipelines()})
