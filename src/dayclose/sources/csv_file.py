"""Reads a CSV file a block at a time.

Arrow parses each block that is strictly one row a line. It forgives a stray quote by joining rows, so any other block
goes to Python's strict parser, which also knows the line of each fault.
"""

import codecs
import csv
import io
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dayclose.errors import Refused
from dayclose.sources.batch import MAX_ROW_BYTES, Batch, heading_key, refusal_quoting
from dayclose.sources.csv_cells import as_written, composed, trimmed, undo_spreadsheet
from dayclose.sources.csv_layout import Layout, find_layout, is_total
from dayclose.sources.text import LineEnds, text_blocks
from dayclose.spec.columns import Column
from dayclose.spec.sources import File

log = logging.getLogger(__name__)

_BLANK = b' \t\n,;|"\x1a'


class CsvFile:
    def __init__(self, name: str, columns: Mapping[str, Column], spec: File, *, known_whole: bool) -> None:
        self._name, self._columns, self._spec = name, columns, spec
        self._may_be_cut = not (known_whole or spec.trailer_rows or spec.final_newline == "optional")
        self._layout: Layout
        self._line = 1
        """The first line that is not yet parsed."""
        self._unparsed = b""
        self._line_ends = LineEnds()
        self.trailer: list[str] = []

    def batches(self, stream: Any) -> Iterator[Batch]:
        blocks: Iterator[bytes]
        if self._spec.trim:
            blocks = map(composed, text_blocks(self._name, stream, self._spec.encoding))
        else:
            blocks = text_blocks(self._name, stream, self._spec.encoding, self._line_ends)
        first = next(blocks, b"")
        head = [line.decode() for line in islice(io.BytesIO(first), (self._spec.title_rows or 0) + 100)]
        self._layout = find_layout(self._name, head, self._columns, self._spec)
        self._line = self._layout.header_end + 1
        if self._layout.header_end > 1:
            log.info("%s: the header is at line %s", self._name, self._layout.header_end)
        body = first[len("".join(head[: self._layout.header_end]).encode()) :]
        held = b""
        for block in chain([body], blocks):
            rows, held = _split_tail(held + block, max(self._spec.trailer_rows, 1))
            if len(held) > MAX_ROW_BYTES:
                raise self._refusal(self._line, f"over {MAX_ROW_BYTES >> 20} MB of blank lines follow")
            yield from self._parse(rows)
        if not self._spec.trailer_rows:
            # The last line was held back all the same: it is where a file is cut off, or ends in a total.
            last_row, held = self._without_end_mark(held), b""
            self._check_ending(last_row)
            yield from self._parse(last_row)
        if self._unparsed:
            raise self._refusal(self._line, "a quote is never closed; the file may be cut off")
        if self._spec.trailer_rows:
            self._take_trailer(held)

    def _without_end_mark(self, tail: bytes) -> bytes:
        """DOS ends a file with Ctrl-Z. In text that is taken as it stands, only one on its own line is that mark."""
        if self._spec.trim or tail.rpartition(b"\n")[2] == b"\x1a":
            return tail.removesuffix(b"\x1a")
        return tail

    def _parse(self, block: bytes) -> Iterator[Batch]:
        block, self._unparsed = self._unparsed + block, b""
        if block:
            batch = self._parse_regular(block) or self._parse_strictly(block)
            self._line_ends.forget_before(self._line)
            yield undo_spreadsheet(batch, self._columns, block) if self._spec.trim else batch

    def _parse_regular(self, block: bytes) -> Batch | None:
        if block.startswith(codecs.BOM_UTF8):
            return None  # Arrow would drop it from the value
        layout = self._layout
        delimiter = f"\\x{ord(layout.delimiter):02x}"
        cell = f'(?:"(?:[^"\\n]|"")*"|[^"\\n{delimiter}]*)'
        if b'"' in block:
            regular = f"^(?:{cell}(?:{delimiter}{cell})*\\n)*$"
            if not pc.match_substring_regex(pa.scalar(block), regular).as_py():
                return None
        names = [str(place) for place in range(len(layout.headings))]
        wanted = sorted({str(place) for place in layout.places.values()})
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(block),
                pyarrow.csv.ReadOptions(column_names=names, block_size=len(block) + 1, use_threads=False),
                pyarrow.csv.ParseOptions(delimiter=layout.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(wanted, pa.string()),
                    include_columns=wanted,
                    null_values=[""],
                    strings_can_be_null=True,
                    quoted_strings_can_be_null=self._spec.trim,
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return None
        cells = {name: table[str(place)].chunk(0) for name, place in layout.places.items()}
        batch = self._batch(range(self._line, self._line + len(table)), cells)
        columns = batch.columns.values()
        if all(column.null_count for column in columns) and reduce(pc.and_, map(pc.is_null, columns)).true_count:
            return None  # perhaps a blank row
        self._line += len(table)
        return batch

    def _parse_strictly(self, block: bytes) -> Batch:
        lines = io.StringIO(block.decode(), newline="\n").readlines()
        reader, width = self._layout.reader(lines), len(self._layout.headings)
        rows, positions, done = [], [], 0
        try:
            for cells in reader:
                line, has_text = self._line + done, bool("".join(cells).strip())
                if has_text and len(cells) != width:
                    raise self._refusal_of(line, lines[done].strip(), _ragged(len(cells), width))
                if self._spec.trim:
                    values, is_row = cells, has_text
                else:
                    line_ends = map(self._line_ends.after, range(line, self._line + reader.line_num))
                    values = as_written(cells, "".join(lines[done : reader.line_num]), line_ends)
                    is_row = len(values) == width and any(value is not None for value in values)
                if is_row:
                    rows.append(values)
                    positions.append(line)
                done = reader.line_num
        except csv.Error as error:
            self._unparsed = "".join(lines[done:]).encode()
            if "unexpected end of data" not in str(error) or len(self._unparsed) > MAX_ROW_BYTES:
                cause = 'has a stray or unclosed quote; inside quotes, a quote is written as ""'
                raise self._refusal_of(self._line + done, lines[done].strip(), cause) from None
        self._line += done
        places = self._layout.places.items()
        return self._batch(
            positions, {name: pa.array([row[place] for row in rows], pa.string()) for name, place in places}
        )

    def _batch(self, positions: Sequence[int], cells: dict[str, pa.Array]) -> Batch:
        if self._spec.trim:
            cells = {name: trimmed(column) for name, column in cells.items()}
        batch = Batch(f"{self._name}, line", positions, cells)
        self._refuse_second_header(batch)
        return batch

    def _refuse_second_header(self, batch: Batch) -> None:
        headings = {name: self._layout.headings[place].strip() for name, place in self._layout.places.items()}
        name = max(headings, key=lambda name: self._layout.places[name])
        for index in pc.indices_nonzero(pc.equal(batch.columns[name], headings[name])).to_pylist():
            row = {name: heading_key(column[index].as_py() or "") for name, column in batch.columns.items()}
            if all(row[name] == heading_key(heading) for name, heading in headings.items()):
                raise self._refusal(batch.positions[index], "repeats the header; send joined files apart, as a glob")

    def _check_ending(self, tail: bytes) -> None:
        line, text = self._line + self._unparsed.count(b"\n"), tail.decode().partition("\n")[0]
        if "trailer_rows" not in self._spec.model_fields_set and is_total(self._layout.cells(text)):
            raise self._refusal_of(line, text, "looks like a total; set trailer_rows to 1, or to 0 if it is a row")
        unended = tail.decode().rpartition("\n")[2]
        if not self._spec.trim and len(self._layout.cells(unended)) == len(self._layout.headings):
            # Even a line of blanks is a row here.
            line, text, is_unended = line + tail.count(b"\n"), unended, True
        else:
            is_unended = bool(tail.strip()) and b"\n" not in tail
        if self._may_be_cut and is_unended and not self._layout.ends_whole(text):
            remedy = "if this sender always ends files so, set `final_newline: optional`"
            raise self._refusal_of(line, text, f"has no line end, so the file may be cut off; {remedy}")

    def _take_trailer(self, tail: bytes) -> None:
        lines = {number: line for number, line in enumerate(tail.split(b"\n"), self._line) if line.strip(_BLANK)}
        self.trailer = [composed(line).decode() for line in lines.values()]
        spec, missing = self._spec, "the trailer is missing, so the file may be cut off"
        if len(lines) < spec.trailer_rows:
            raise self._refusal(self._line, f"{missing}; trailer_rows is {spec.trailer_rows}")
        if spec.trailer_pattern:
            if not re.match(spec.trailer_pattern, self.trailer[0]):
                raise self._refusal_of(min(lines), self.trailer[0], f"does not match trailer_pattern: {missing}")
        elif not (spec.control and not spec.control.path):
            # Half a row cannot be told from a trailer, except that it has no line end.
            unended = spec.final_newline == "required" and not tail.rstrip(b"\x1a").endswith(b"\n")
            for number, text in zip(lines, self.trailer, strict=True):
                if self._layout.reads_as_row(text) or (unended and number == max(lines)):
                    remedy = "If this is the trailer, set trailer_pattern"
                    raise self._refusal_of(number, text, f"reads as a row or part of one: {missing}. {remedy}")
        log.info("%s: the trailer starts at line %s", self._name, min(lines))

    def _refusal(self, line: int, cause: str) -> Refused:
        return Refused(f"{self._name}, line {line}: {cause}")

    def _refusal_of(self, line: int, text: str, cause: str) -> Refused:
        return refusal_quoting(f"{self._name}, line {line}", text, cause, called="the line")


def _ragged(count: int, width: int) -> str:
    remedy = (
        "quote values that hold the delimiter"
        if count > width
        else "the row may be cut off; if it is a trailer, set trailer_rows"
    )
    return f"has {count} fields, and the header has {width}; {remedy}"


def _split_tail(block: bytes, lines: int) -> tuple[bytes, bytes]:
    """Splits ahead of the last `lines` lines that are not blank."""
    start = len(block)
    while lines and start:
        end, start = start, block.rfind(b"\n", 0, start - 1) + 1
        lines -= bool(block[start:end].strip(_BLANK))
    return block[:start], block[start:]
