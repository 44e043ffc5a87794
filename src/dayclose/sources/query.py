"""Reads a query on another PostgreSQL."""

import hashlib
from collections.abc import Generator, Iterator
from datetime import date
from typing import Any

import psycopg
import pyarrow as pa
import pyarrow.csv

from dayclose.sources.batch import BATCH_BYTES, Batch, match_columns, refuse_float
from dayclose.sources.postgres import bind_dates, source_database
from dayclose.sources.values import Converter
from dayclose.spec.columns import Notation
from dayclose.spec.pipeline import Pipeline
from dayclose.spec.sources import Source

_FLOAT_OIDS = {psycopg.postgres.types[name].oid for name in ("float4", "float8")}


def read_query(
    pipeline: Pipeline, source: Source, day: date, inputs: list[dict[str, Any]]
) -> Generator[Batch, None, None]:
    assert source.connection and source.sql is not None
    name = f"the query on {source.connection}"
    query, dates = bind_dates(source.sql, pipeline, day)
    converter, digest, rows = Converter(source.columns, Notation()), hashlib.sha256(), 0
    with source_database(source.connection) as db, db.cursor() as cursor:
        fields = cursor.execute(f"select * from ({query}) as source limit 0", dates).description or []
        places = match_columns(name, [field.name for field in fields], source.columns)
        for column, place in places.items():
            if fields[place].type_code in _FLOAT_OIDS:
                refuse_float(name, column, source.columns[column], "cast it in the query")
        with cursor.copy(f"copy ({query}) to stdout (format csv)", dates) as copy:
            for block in _blocks(copy):
                digest.update(block)
                table = _parse(block, len(fields))
                columns = {column: table.column(place).combine_chunks() for column, place in places.items()}
                positions = range(rows + 1, rows + len(table) + 1)
                yield converter.convert(Batch(f"{name}, row", positions, columns, typed=places))
                rows += len(table)
    inputs.append({"name": name, "sha256": digest.hexdigest(), "rows": rows})


def _blocks(copy: psycopg.Copy) -> Iterator[bytearray]:
    block = bytearray()
    for row in copy:
        block += row
        if len(block) >= BATCH_BYTES:
            yield block
            block = bytearray()
    if block:
        yield block


def _parse(block: bytearray, width: int) -> pa.Table:
    names = [str(place) for place in range(width)]
    # Arrow would take a first value that starts with U+FEFF for a byte order mark, were there no line above it.
    return pyarrow.csv.read_csv(
        pa.BufferReader(b"-\n" + block),
        pyarrow.csv.ReadOptions(column_names=names, skip_rows=1, block_size=len(block) + 2, use_threads=False),
        pyarrow.csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
