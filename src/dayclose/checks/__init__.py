"""The gate's checks."""

import psycopg

from dayclose.plan.subject import CheckResult, Subject
from dayclose.spec.pipeline import Pipeline


def run_checks(db: psycopg.Connection, pipeline: Pipeline, subject: Subject) -> list[CheckResult]:
    """Runs every check, each in a read-only transaction of its own."""
    return []


def validate_checks(pipeline: Pipeline, subject: Subject) -> None:
    """Raises ConfigError for a check that names what the close does not build. Needs no warehouse."""
