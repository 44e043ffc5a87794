"""What every reader yields: some rows, as columns of text that know where they came from."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from dayclose.errors import Refused
from dayclose.spec.columns import Column, ColumnType

BATCH_BYTES = 1 << 20
MAX_ROW_BYTES = 8 << 20


@dataclass(frozen=True)
class Batch:
    origin: str
    """Such as "inbox/txn.csv, line", to which a position is added."""
    positions: Sequence[int]
    columns: Mapping[str, pa.Array]
    """Strings, by declared name. An optional column may be absent."""
    typed: Collection[str] = ()
    """Columns that were numbers or dates at the source, and so have one spelling."""
    numbers: Mapping[str, pa.Array] = field(default_factory=dict)
    """A JSON column may mix strings with numbers. Its numbers are here, and are NULL in `columns`."""

    def place(self, index: int, column: str | None = None) -> str:
        return f"{self.origin} {self.positions[index]}" + (f", column {column}" if column else "")

    def refusal(self, index: int, column: str, cause: str) -> Refused:
        return refusal_quoting(self.place(index, column), self.columns[column][index].as_py(), cause)


def refusal_quoting(place: str, text: str, cause: str, *, called: str = "the value") -> Refused:
    """Quotes the text for the terminal. The ledger gets only what it is `called`."""
    return Refused(f"{place}: {shown(text)} {cause}", for_ledger=f"{place}: {called} {cause}")


def unreadable(name: str, kind: str, error: Exception) -> Refused:
    """A library's own message may quote the bytes that it met."""
    fault = f"{name} is cut off or is not {kind}"
    return Refused(f"{fault} ({error}); have it sent again", for_ledger=f"{fault}; have it sent again")


def shown(text: str) -> str:
    """A message that has this in it needs a `for_ledger` that does not."""
    return repr(text if len(text) <= 60 else text[:60] + "…")


def heading_key(heading: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]+", " ", unicodedata.normalize("NFC", heading.casefold())).strip()


def find_columns(headings: Sequence[str], columns: Mapping[str, Column]) -> dict[str, list[int]]:
    """Where each declared column appears among the headings, if it does."""
    places: dict[str, list[int]] = {}
    for index, heading in enumerate(headings):
        places.setdefault(heading_key(heading), []).append(index)
    wanted = {name: heading_key(column.heading or name) for name, column in columns.items()}
    return {name: places[key] for name, key in wanted.items() if key in places}


def missing_columns(found: Collection[str], columns: Mapping[str, Column]) -> list[str]:
    return [column.heading or name for name, column in columns.items() if name not in found and not column.optional]


def require_columns(where: str, found: Collection[str], headings: Sequence[str], columns: Mapping[str, Column]) -> None:
    if missing := missing_columns(found, columns):
        fault = f"{where}: no column {', '.join(missing)}"
        remedy = "name a renamed column with `from`, or mark one that may be absent `optional: true`"
        # What was taken for headings may be a row.
        among = ", ".join(map(shown, headings[:30])) or "none"
        raise Refused(f"{fault} among {among}; {remedy}", for_ledger=f"{fault}; {remedy}")


def match_columns(where: str, headings: Sequence[str], columns: Mapping[str, Column]) -> dict[str, int]:
    """The one place of each declared column."""
    found = find_columns(headings, columns)
    require_columns(where, found, headings, columns)
    for name, places in found.items():
        if len(places) > 1:
            raise Refused(f"{where}: the column {name} appears {len(places)} times; only one may have that name")
    return {name: places[0] for name, places in found.items()}


def refuse_float(where: str, name: str, column: Column, remedy: str) -> None:
    if ColumnType.parse(column.type).name not in ("real", "double precision"):
        raise Refused(
            f"{where}: the column {name} holds floating-point numbers, which are not exact, and is declared "
            f"{column.type}; {remedy}, or declare it double precision"
        )
