"""Fills a new table from Arrow columns of text, with COPY."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
from psycopg import sql

from dayclose.warehouse.error_text import error_without_values

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
_join = partial(pc.binary_join_element_wise, null_handling="replace", null_replacement="\\N")


class RejectedRow(Exception):
    """PostgreSQL refused a value. `rows` is what the caller passed along with it."""

    def __init__(self, error: psycopg.Error, rows: object, index: int, column: str | None) -> None:
        super().__init__(" ".join(filter(None, [f"{error.diag.message_primary}.", error.diag.message_detail])))
        self.for_ledger = f"{error_without_values(error)}."
        self.rows, self.index, self.column = rows, index, column


class Copier:
    """Sends each batch as a COPY of its own, and ends it only when the next batch is ready.

    So the server works while the caller reads on, and no more than one batch is ever queued. In one long COPY,
    libpq buffers without bound when the server is the slower side, and a bad row is reported only at the end.
    The table must have been created in the open transaction.
    """

    def __init__(self, db: psycopg.Connection, table: sql.Identifier, columns: Sequence[str]) -> None:
        self._db, self._columns = db, columns
        names = sql.SQL(", ").join(map(sql.Identifier, columns))
        self._statement = sql.SQL("copy {} ({}) from stdin (freeze, encoding 'UTF8')").format(table, names)
        self._in_flight = ExitStack()

    def __enter__(self) -> "Copier":
        return self

    def __exit__(self, *_: object) -> None:
        self._in_flight.close()

    def send(self, columns: Sequence[pa.Array], rows: object) -> None:
        data = _copy_text(columns)
        self._in_flight.close()
        self._in_flight.enter_context(self._copy(rows)).write(data)

    @contextmanager
    def _copy(self, rows: object) -> Iterator[psycopg.Copy]:
        try:
            with self._db.cursor() as cursor, cursor.copy(self._statement) as copy:
                yield copy
        except psycopg.DataError as error:
            # "COPY table, line 7, column amount: ...", in the server's language.
            place = re.search(r"COPY .*?, \D*(\d+)(?:, \S+ (.*?) ?:)?", error.diag.context or "")
            if not place:
                raise
            raise RejectedRow(error, rows, int(place[1]) - 1, place[2] if place[2] in self._columns else None) from None


def _copy_text(columns: Sequence[pa.Array]) -> memoryview:
    *cells, last = map(_escaped, columns)
    lines = _join(*cells, _join(last, "", "\n"), "\t")
    return memoryview(lines.buffers()[2]).cast("B")[: pc.sum(pc.binary_length(lines)).as_py()]


def _escaped(column: pa.Array) -> pa.Array:
    content = bytes(column.buffers()[2] or b"")
    for character, escape in _ESCAPES.items():
        if character.encode() in content:
            column = pc.replace_substring(column, character, escape)
    return column
