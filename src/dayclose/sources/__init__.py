"""Waits for sources and reads them. Arrow, HTTP, S3 and SSH libraries are imported only by the code that needs them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

import psycopg
from psycopg import sql

from dayclose.errors import DaycloseError
from dayclose.sources import waiting
from dayclose.spec.pipeline import Pipeline


@dataclass(frozen=True)
class Loaded:
    row_count: int
    inputs: list[dict[str, Any]]
    """What was read: each with a name and a sha256, and never a secret."""


def wait_for_conditions(pipeline: Pipeline, day: date, on_late: Callable[[str], None]) -> None:
    """Returns once everything under `wait` holds, and each file that has a `wait` of its own is there."""
    subject = f"{pipeline.name} {day}"
    with _about(subject):
        waiting.wait_for_conditions(pipeline, day, lambda message: on_late(f"{subject}: {message}"))


def wait_for_source(pipeline: Pipeline, name: str, day: date, on_late: Callable[[str], None]) -> None:
    """Returns once the source is there to be read."""
    subject = f"{pipeline.name} {day}, source {name}"
    with _about(subject):
        waiting.wait_for_source(pipeline, name, day, lambda message: on_late(f"{subject}: {message}"))


def load_source(db: psycopg.Connection, pipeline: Pipeline, name: str, day: date, table: sql.Identifier) -> Loaded:
    """Fills `table`, which the caller made in its open transaction: the declared columns, then business_date."""
    from dayclose.sources.loading import load

    with _about(f"{pipeline.name} {day}, source {name}"):
        inputs = load(db, pipeline, pipeline.sources[name], day, table)
    return Loaded(sum(read["rows"] for read in inputs), inputs)


@contextmanager
def _about(subject: str) -> Iterator[None]:
    try:
        yield
    except DaycloseError as error:
        raise type(error)(f"{subject}: {error}", for_ledger=f"{subject}: {error.for_ledger}") from None
