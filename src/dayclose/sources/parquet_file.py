"""Reads a Parquet file."""

import io
from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from dayclose.errors import Refused
from dayclose.sources.batch import BATCH_BYTES, Batch, match_columns, refuse_float, unreadable
from dayclose.sources.times import TIME_TYPES
from dayclose.spec.columns import Column

_BATCH_ROWS = 16_384


def read_parquet(name: str, file: io.RawIOBase, columns: Mapping[str, Column]) -> Iterator[Batch]:
    try:
        parquet = pyarrow.parquet.ParquetFile(
            file, buffer_size=BATCH_BYTES, pre_buffer=False, page_checksum_verification=True
        )
        headings, first = parquet.schema_arrow.names, 1
        fields = {column: headings[place] for column, place in match_columns(name, headings, columns).items()}
        for rows in parquet.iter_batches(_BATCH_ROWS, columns=list(set(fields.values())), use_threads=False):
            texts, typed = {}, set()
            for column, field in fields.items():
                values = rows[field].dictionary_decode() if pa.types.is_dictionary(rows[field].type) else rows[field]
                texts[column] = _as_text(name, column, columns[column], values)
                if _is_typed(values.type, columns[column]):
                    typed.add(column)
            yield Batch(f"{name}, row", range(first, first + len(rows)), texts, typed)
            first += len(rows)
    except (pa.ArrowException, OSError) as error:
        raise unreadable(name, "Parquet", error) from None


def _is_typed(kind: pa.DataType, column: Column) -> bool:
    """A number is not typed for a date column: 15012026 still needs its date_format."""
    is_number = pa.types.is_integer(kind) or pa.types.is_decimal(kind) or pa.types.is_floating(kind)
    return bool(pa.types.is_temporal(kind) or (is_number and column.type not in TIME_TYPES))


def _as_text(name: str, column_name: str, column: Column, values: pa.Array) -> pa.Array:
    if pa.types.is_floating(values.type):
        refuse_float(name, column_name, column, "have it written as a decimal")
    if pa.types.is_timestamp(values.type) and values.type.tz:
        # In UTC, as it is stored: Arrow would look for the zone in the system's files, which a slim image lacks.
        return pc.binary_join_element_wise(values.cast(pa.timestamp(values.type.unit)).cast(pa.string()), "Z", "")
    if values.type == pa.uuid():
        return pa.array([value and str(value) for value in values.to_pylist()], pa.string())
    try:
        return values.cast(pa.string())
    except pa.ArrowException:
        raise Refused(f"{name}: the column {column_name} is {values.type}, which cannot be read as text") from None
