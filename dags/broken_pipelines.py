"""Shows broken pipeline folders as an Airflow import error. An error stops every DAG of its file, so this has none."""

from dayclose.airflow.catalog import survey
from dayclose.errors import ConfigError

_, broken = survey()
if broken:
    raise ConfigError("\n".join(broken.values()))
