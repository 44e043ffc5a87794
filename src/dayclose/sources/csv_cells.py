"""Undoes what editors and spreadsheets do to the text of a CSV file."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from dayclose.sources.batch import Batch
from dayclose.sources.values import TEXT_TYPES, nulled
from dayclose.spec.columns import Column

_ACCENTED = re.compile("[^\u0300-\u033f][\u0300-\u033f]+")


def undo_spreadsheet(batch: Batch, columns: Mapping[str, Column], block: bytes) -> Batch:
    """Senders write ="007" to keep a spreadsheet from reading a number; where it did, 1.23457E+11 is what is left."""
    if b"+" in block:
        for name in (name for name in batch.columns if columns[name].type.startswith(TEXT_TYPES)):
            rounded = pc.match_substring_regex(batch.columns[name], r"^[1-9](?:[.,][0-9]+)?E\+[0-9]{2}$")
            if (index := pc.index(rounded, True).as_py()) >= 0:
                remedy = "have it sent in full, or set `trim: false` to take text as it stands"
                raise batch.refusal(index, name, f"is a number that a spreadsheet rounded; {remedy}")
    if b"=" not in block:
        return batch
    cells = {name: pc.replace_substring_regex(cell, '^="([0-9]+)"$', r"\1") for name, cell in batch.columns.items()}
    return replace(batch, columns=cells)


def trimmed(column: pa.Array) -> pa.Array:
    bare = pc.utf8_trim_whitespace(column)
    return nulled(bare, [""]) if pc.min(pc.binary_length(bare)).as_py() == 0 else bare


def as_written(cells: list[str], row: str, line_ends: Iterator[str]) -> list[str | None]:
    """Gives a parsed row its own line ends back, and tells "" from an empty cell, which Python's parser does not."""
    values: list[str | None] = []
    start = 0
    for cell in cells:
        if row.startswith('"', start):
            values.append(re.sub("\n", lambda _: next(line_ends), cell))
            start += len(cell) + cell.count('"') + len('"",')
        else:
            values.append(cell or None)
            start += len(cell) + len(",")
    return values


def composed(block: bytes) -> bytes:
    """Windows-1258 and macOS write accents apart from their letters, which would not equal the same word typed."""
    if b"\xcc" not in block:
        return block
    return _ACCENTED.sub(lambda letter: _compose(letter[0]), block.decode()).encode()


@lru_cache(maxsize=1024)
def _compose(letter: str) -> str:
    return unicodedata.normalize("NFC", letter)
