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
        parquet = _open(file, int96_unit="us")
        headings, first = parquet.schema_arrow.names, 1
        fields = {column: headings[place] for column, place in match_columns(name, headings, columns).items()}
        wanted = set(fields.values())
        int96 = {leaf.path for leaf in parquet.schema if leaf.physical_type == "INT96"} & wanted
        nanoseconds = {field: _Nanoseconds(file, field) for field in int96}
        for rows in parquet.iter_batches(_BATCH_ROWS, columns=list(wanted), use_threads=False):
            exact = {field: reader.take(len(rows)) for field, reader in nanoseconds.items()}
            texts, typed = {}, set()
            for column, field in fields.items():
                values = rows[field].dictionary_decode() if pa.types.is_dictionary(rows[field].type) else rows[field]
                if field in int96:
                    texts[column] = _int96_as_text(columns[column], values, exact[field])
                else:
                    texts[column] = _as_text(name, column, columns[column], values)
                if _is_typed(values.type, columns[column]):
                    typed.add(column)
            yield Batch(f"{name}, row", range(first, first + len(rows)), texts, typed)
            first += len(rows)
    except (pa.ArrowException, OSError) as error:
        raise unreadable(name, "Parquet", error) from None


def _open(file: io.RawIOBase, *, int96_unit: str) -> pyarrow.parquet.ParquetFile:
    return pyarrow.parquet.ParquetFile(
        file,
        buffer_size=BATCH_BYTES,
        pre_buffer=False,
        page_checksum_verification=True,
        coerce_int96_timestamp_unit=int96_unit,
    )


class _Nanoseconds:
    """Reads an INT96 column a second time, in step with batches whose length depends on the other columns."""

    def __init__(self, file: io.RawIOBase, field: str) -> None:
        self._batches = _open(file, int96_unit="ns").iter_batches(_BATCH_ROWS, columns=[field], use_threads=False)
        self._spare = pa.array([], pa.int64())

    def take(self, count: int) -> pa.Array:
        while len(self._spare) < count:
            self._spare = pa.concat_arrays([self._spare, next(self._batches).column(0).cast(pa.int64())])
        taken, self._spare = self._spare[:count], self._spare[count:]
        return taken


def _int96_as_text(column: Column, microseconds: pa.Array, nanoseconds: pa.Array) -> pa.Array:
    """Spark's INT96 is an instant in UTC, though Arrow gives it no zone.

    No unit holds it whole: microseconds drop three digits, and nanoseconds wrap around outside 1677 to 2262.
    Arrow's unchecked arithmetic wraps alike, so the difference of the two is those digits.
    """
    dropped = pc.subtract(nanoseconds, pc.multiply(microseconds.cast(pa.int64()), 1000))
    digits = pc.utf8_lpad(dropped.cast(pa.string()), 3, "0")
    offset = "Z" if column.type == "timestamptz" else ""
    return pc.binary_join_element_wise(microseconds.cast(pa.string()), digits, offset, "")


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
