"""Reads JSON records, keeping each number's digits."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import pyarrow as pa

from dayclose.errors import Refused
from dayclose.sources.batch import Batch, heading_key, refusal_quoting, require_columns, shown
from dayclose.sources.numbers import NUMBER_TYPES
from dayclose.spec.columns import Column, ColumnType

ABSENT: Any = object()


class Number(str):
    """A JSON number, as it was written."""

    __slots__ = ()


class _RepeatedKey(Exception):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise _RepeatedKey(next(key for key in keys if keys.count(key) > 1))
    return record


_DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=Number, object_pairs_hook=_object)


def parse_json(where: str, text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except _RepeatedKey as key:
        raise Refused(
            f"{where}: the key {shown(str(key))} appears twice", for_ledger=f"{where}: a key appears twice"
        ) from None
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
        raise Refused(f"{where}: is cut off or is not JSON: {cause}") from None


def look_up(value: Any, path: str) -> Any:
    """What is at a path like data.items, whatever the keys' case; or ABSENT."""
    if not isinstance(value, dict):
        return ABSENT
    if (whole := _at_key(value, path)) is not ABSENT:
        return whole
    # A key may have dots of its own, like @odata.nextLink, so each dot is tried as the end of the first key.
    for dot in (index for index, character in enumerate(path) if character == "."):
        found = look_up(_at_key(value, path[:dot]), path[dot + 1 :])
        if found is not ABSENT:
            return found
    return ABSENT


def _at_key(record: dict[str, Any], key: str) -> Any:
    if key in record:
        return record[key]
    keys = _keys_like(tuple(record), key)
    if len(keys) > 1:
        raise Refused(f"the keys {', '.join(map(shown, keys))} could each be {key}; name one with `from`")
    return record[keys[0]] if keys else ABSENT


@lru_cache(maxsize=1024)
def _keys_like(keys: tuple[str, ...], wanted: str) -> list[str]:
    return [key for key in keys if heading_key(key) == heading_key(wanted)]


class Records:
    """Makes batches of one input's records. A record may omit a key; `finish` refuses one that all of them omit."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._columns = columns
        self._found: set[str] = set()
        self._keys: list[str] | None = None

    def batch(self, origin: str, positions: Sequence[int], records: list[Any]) -> Batch:
        columns, numbers = {}, {}
        for position, record in zip(positions, records, strict=True):
            if not isinstance(record, dict):
                raise refusal_quoting(f"{origin} {position}", _dump(record), "should be one JSON object")
        if records and self._keys is None:
            self._keys = list(records[0])
        for name, column in self._columns.items():
            path, kind = column.heading or name, ColumnType.parse(column.type).name
            values = [record[path] if path in record else look_up(record, path) for record in records]
            if any(value is not ABSENT for value in values):
                self._found.add(name)
            if kind in NUMBER_TYPES:
                numbers[name] = pa.array([value if type(value) is Number else None for value in values], pa.string())
                values = [None if type(value) is Number else value for value in values]
            as_is = () if kind in ("json", "jsonb") else str
            texts = [v if isinstance(v, as_is) else None if v is None or v is ABSENT else _dump(v) for v in values]
            try:
                columns[name] = pa.array(texts, pa.string())
            except UnicodeEncodeError as error:
                place = f"{origin} {positions[texts.index(error.object)]}, column {name}"
                raise Refused(f"{place}: has half of a surrogate pair, which is not text") from None
        return Batch(origin, positions, columns, numbers=numbers)

    def finish(self, where: str) -> None:
        if self._keys is not None:
            require_columns(where, self._found, self._keys, self._columns)


def _dump(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_dump(key)}: {_dump(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_dump, value)) + "]"
    return value if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)


def read_json_lines(name: str, blocks: Iterator[bytes], columns: Mapping[str, Column]) -> Iterator[Batch]:
    records, first = Records(columns), 1
    for block in blocks:
        lines = {number: line for number, line in enumerate(block.decode().split("\n"), first) if line.strip()}
        parsed = [parse_json(f"{name}, line {number}", line) for number, line in lines.items()]
        yield records.batch(f"{name}, line", list(lines), parsed)
        first += block.count(b"\n")
    records.finish(name)
