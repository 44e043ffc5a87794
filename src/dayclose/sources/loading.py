"""One load: a reader's batches are converted and copied into the table."""

import logging
from collections.abc import Callable, Generator
from contextlib import closing
from datetime import date
from typing import Any

import psycopg
from psycopg import sql

from dayclose.errors import Refused
from dayclose.sources.batch import Batch
from dayclose.spec.pipeline import Pipeline
from dayclose.spec.sources import Source
from dayclose.warehouse.copy import Copier, RejectedRow

log = logging.getLogger(__name__)

Reader = Callable[[Pipeline, Source, date, list[dict[str, Any]]], Generator[Batch, None, None]]
"""Yields converted batches, and adds each input to the list once it is read."""


def load(
    db: psycopg.Connection, pipeline: Pipeline, source: Source, day: date, table: sql.Identifier
) -> list[dict[str, Any]]:
    inputs: list[dict[str, Any]] = []
    try:
        with (
            closing(_reader(source)(pipeline, source, day, inputs)) as batches,
            Copier(db, table, list(source.columns)) as copier,
        ):
            for batch in batches:
                if batch.positions:
                    copier.send(list(batch.columns.values()), batch)
    except RejectedRow as error:
        assert isinstance(error.rows, Batch)
        remedy = " Correct the value, or the column's type" if error.column else ""
        place = error.rows.place(error.index, error.column)
        raise Refused(f"{place}: {error}{remedy}", for_ledger=f"{place}: {error.for_ledger}{remedy}") from None
    rows = sum(read["rows"] for read in inputs)
    if rows < source.min_rows:
        names = ", ".join(read["name"] for read in inputs[:5])
        raise Refused(
            f"{rows} rows came from {names}, and min_rows is {source.min_rows}; "
            "have the day sent in full, or lower min_rows if a day can be this small"
        )
    for read in inputs:
        log.debug("read %s rows from %s", read["rows"], read["name"])
    return inputs


def _reader(source: Source) -> Reader:
    if source.file:
        from dayclose.sources.files import read_files

        return read_files
    if source.http:
        from dayclose.sources.http import read_pages

        return read_pages
    from dayclose.sources.query import read_query

    return read_query
