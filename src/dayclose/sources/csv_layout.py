"""Tells a CSV file's title, header and trailer from its rows."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from dayclose.errors import Refused
from dayclose.sources.batch import MAX_ROW_BYTES, Batch, find_columns, match_columns, missing_columns, refusal_quoting
from dayclose.sources.values import Converter
from dayclose.spec.columns import Column, ColumnType
from dayclose.spec.sources import File

_MAX_TITLE_LINES = 50
_TOTAL = re.compile("(grand |sub ?)?totals?|sum|tổng( cộng| số| tiền)?|cộng|tong( cong)?|trailer|eof", re.IGNORECASE)

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, Column]
    spec: File
    delimiter: str
    headings: list[str]
    places: dict[str, int]
    header_end: int
    """The header's last line."""

    def reader(self, lines: Iterable[str], *, strict: bool = True) -> Any:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=self.spec.trim, strict=strict)

    def cells(self, line: str) -> list[str]:
        return [cell.strip() for cell in next(self.reader([line], strict=False), [])]

    def ends_whole(self, line: str) -> bool:
        """Whether the line's last value shows that nothing is cut off it: it is quoted, or has its full length."""
        last, mark = self.cells(line)[-1], self.spec.decimal_mark or "."
        kinds = [self.columns[name].type for name, place in self.places.items() if place == len(self.headings) - 1]
        kind = ColumnType.parse(kinds[0] if kinds else "text")
        if kind.name == "numeric" and kind.sizes and kind.sizes[1]:
            return bool(re.search(rf'[{mark}][0-9]{{{kind.sizes[1]}}}$|"$', line))
        return line.endswith('"') or (kind.name == "date" and bool(re.fullmatch("[-/.0-9]{10}", last)))

    def reads_as_row(self, line: str) -> bool:
        """Whether a line that is about to be passed over might be data."""
        cells = self.cells(line)
        if len(cells) != len(self.headings) or is_total(cells):
            return False
        values = {name: pa.array([cells[place]]) for name, place in self.places.items()}
        try:
            Converter(self.columns, self.spec).convert(Batch("", [0], values))
        except Refused:
            return False
        return True


def is_total(cells: list[str]) -> bool:
    """Whether a row looks like "Total,,,1200.50"."""
    filled = list(filter(None, cells))
    if not 0 < len(filled) < len(cells):
        return False
    return bool(_TOTAL.fullmatch(unicodedata.normalize("NFC", filled[0]).rstrip(": ")))


def find_layout(name: str, lines: list[str], columns: Mapping[str, Column], spec: File) -> Layout:
    """The header is the first line that names every declared column; failing that, the nearest miss is refused."""
    delimiters = spec.delimiter or (";\t|," if spec.decimal_mark == "," else ",;\t|")
    starts = range(_MAX_TITLE_LINES + 1) if spec.title_rows is None else [spec.title_rows]
    best: tuple[tuple[int, int], int, int, str, list[str]] | None = None
    for start in (start for start in starts if start < len(lines) and lines[start].strip()):
        for delimiter in delimiters:
            reader = csv.reader(lines[start : start + 10], delimiter=delimiter, skipinitialspace=spec.trim)
            headings = next(reader)
            found = find_columns(headings, columns)
            score = (len(found), len(headings) if found or not best or best[1] == start else 0)
            if not best or score > best[0]:
                best = (score, start, start + reader.line_num, delimiter, headings)
        if best and best[0][0] and not missing_columns(find_columns(best[4], columns), columns):
            break
    if not best:
        raise Refused(f"{name} has no header; even a day with no rows needs one")
    (matches, _), start, end, delimiter, headings = best
    if not matches:
        cause = (
            f"names none of the columns {', '.join(columns)}; "
            "the file needs a header. Check delimiter and title_rows, or name renamed columns with `from`"
        )
        raise refusal_quoting(f"{name}, line {start + 1}", lines[start].strip(), cause, called="the line")
    layout = Layout(columns, spec, delimiter, headings, match_columns(f"{name}, line {end}", headings, columns), end)
    for number, line in enumerate(lines[:start] if spec.title_rows is None else [], 1):
        # A spreadsheet pads a title with empty cells to the width of the table.
        if sum(map(bool, layout.cells(line))) > max(len(headings) / 2, 1) and layout.reads_as_row(line):
            raise Refused(f"{name}, line {number}: reads as a row, above the header; if it is a title, set title_rows")
    return layout
