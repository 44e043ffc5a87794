"""Turns values into text that PostgreSQL can read in only one way, and without changing it.

Each type has a `plain` pattern, which Arrow checks a column at a time. Only other values are read in Python.
What PostgreSQL refuses by itself, such as 30 February or an overflow, is left to it.
"""

import re
from collections.abc import Callable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from dayclose.errors import Refused
from dayclose.sources.batch import Batch
from dayclose.sources.numbers import NUMBER_TYPES, NumberReader
from dayclose.sources.times import CLOCK, TIME_TYPES, TimeReader
from dayclose.spec.columns import Column, ColumnType, Notation

TEXT_TYPES = ("text", "varchar", "char")


class Converter:
    """Converts the batches of one input. `finish` refuses what is still ambiguous at its end."""

    def __init__(self, columns: Mapping[str, Column], notation: Notation) -> None:
        self._columns, self._notation = columns, notation
        self._kinds = {name: ColumnType.parse(column.type) for name, column in columns.items()}
        self._numbers = {
            (name, typed): NumberReader(kind, notation.decimal_mark, typed=typed)
            for name, kind in self._kinds.items()
            for typed in (True, False)
            if kind.name in NUMBER_TYPES
        }
        self._doubts: dict[str, Refused] = {}

    def convert(self, batch: Batch) -> Batch:
        absent = pa.nulls(len(batch.positions), pa.string())
        columns = {name: self._column(batch, name) if name in batch.columns else absent for name in self._columns}
        numbers = Batch(batch.origin, batch.positions, batch.numbers, typed=batch.numbers)
        columns |= {name: pc.coalesce(columns[name], self._column(numbers, name)) for name in batch.numbers}
        return Batch(batch.origin, batch.positions, columns)

    def finish(self) -> None:
        for name, refusal in self._doubts.items():
            if not self._numbers[name, False].settled:
                raise refusal

    def _column(self, batch: Batch, name: str) -> pa.Array:
        kind, values, typed = self._kinds[name], batch.columns[name], name in batch.typed
        if self._notation.null_values and not typed:
            values = nulled(values, self._notation.null_values)
        if kind.name in NUMBER_TYPES:
            return self._number_column(batch, name, values)
        if kind.name in TIME_TYPES:
            reader = TimeReader(self._columns[name], self._notation, typed=typed)
            return _rewrite(batch, name, values, reader.plain, reader.read)
        if kind.name == "time":
            return _rewrite(batch, name, values, CLOCK, _read_clock)
        if kind.name in TEXT_TYPES and kind.sizes:
            # PostgreSQL would cut off the excess without a word, if it were blanks.
            index = pc.index(pc.greater(pc.utf8_length(values), kind.sizes[0]), True).as_py()
            if index >= 0:
                raise batch.refusal(index, name, f"is too long for {kind}; declare the column text")
        return values if kind.name in TEXT_TYPES else nulled(values, [""])

    def _number_column(self, batch: Batch, name: str, values: pa.Array) -> pa.Array:
        reader = self._numbers[name, name in batch.typed]

        def read(text: str) -> str:
            if name not in self._doubts and reader.in_doubt(text):
                index = pc.index(pc.utf8_trim_whitespace(values), text).as_py()
                self._doubts[name] = batch.refusal(index, name, NumberReader.doubt())
            return reader.read(text)

        numbers = _rewrite(batch, name, values, reader.plain, read)
        return pc.replace_substring(numbers, ",", ".") if reader.mark == "," else numbers


def nulled(values: pa.Array, null_values: list[str]) -> pa.Array:
    is_null = pc.is_in(values, pa.array(null_values, pa.string()))
    return pc.if_else(is_null, None, values) if is_null.true_count else values


def _rewrite(batch: Batch, name: str, values: pa.Array, plain: str | None, read: Callable[[str], str]) -> pa.Array:
    odd = values.is_valid()
    if plain:
        odd = pc.and_not_kleene(odd, pc.match_substring_regex(values, f"^(?:{plain})$"))
    if not odd.true_count:
        return values
    distinct = values.filter(odd).dictionary_encode()
    rewritten = []
    for text in distinct.dictionary.to_pylist():
        try:
            rewritten.append(read(text.strip()) if text.strip() else None)
        except ValueError as error:
            raise batch.refusal(pc.index(values, text).as_py(), name, str(error)) from None
    return pc.replace_with_mask(values, odd, pa.array(rewritten, pa.string()).take(distinct.indices))


def _read_clock(text: str) -> str:
    if not re.fullmatch(CLOCK, text) and not re.fullmatch(CLOCK, f"0{text}"):
        raise ValueError("is not a time of day like 14:05:00, to the microsecond at most")
    return text
