"""Waits for sources and reads them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

import psycopg
from psycopg import sql

from dayclose.spec.pipeline import Pipeline


@dataclass(frozen=True)
class Loaded:
    row_count: int
    inputs: list[dict[str, Any]]
    """What was read: each with a name and a sha256, and never a secret."""


def wait_for_conditions(pipeline: Pipeline, day: date, on_late: Callable[[str], None]) -> None:
    """Returns once everything under `wait` holds."""


def wait_for_source(pipeline: Pipeline, name: str, day: date, on_late: Callable[[str], None]) -> None:
    """Returns once the source is there to be read."""


def load_source(db: psycopg.Connection, pipeline: Pipeline, name: str, day: date, table: sql.Identifier) -> Loaded:
    """Fills `table`, which the caller made in its open transaction: the declared columns, then business_date."""
    raise NotImplementedError
