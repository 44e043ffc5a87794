"""Reads a day's files, one after another."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Generator, Iterator
from datetime import date
from typing import Any

from dayclose.errors import PassingFault, Refused
from dayclose.sources.batch import BATCH_BYTES, Batch, unreadable
from dayclose.sources.control import Tally
from dayclose.sources.csv_file import CsvFile
from dayclose.sources.delivery import Incomplete, list_delivery
from dayclose.sources.json_records import read_json_lines
from dayclose.sources.stores import Store, open_store
from dayclose.sources.text import text_blocks
from dayclose.sources.values import Converter
from dayclose.spec.base import fill_date
from dayclose.spec.pipeline import Pipeline
from dayclose.spec.sources import File, Source


def read_files(
    pipeline: Pipeline, source: Source, day: date, inputs: list[dict[str, Any]]
) -> Generator[Batch, None, None]:
    spec = source.file
    assert spec
    with open_store(pipeline, source.connection) as store:
        try:
            files = list_delivery(store, spec, day)
            tally = Tally(spec)
            for name, size in files.items():
                yield from _read_file(store, name, source, tally, inputs)
                if inputs[-1]["bytes"] != size:
                    raise PassingFault(f"{name} changed while it was read; have the sender write a `marker` last")
            if spec.control and spec.control.path:
                _check_control_file(store, spec, fill_date(spec.control.path, day), tally, inputs)
            if list_delivery(store, spec, day) != files:
                raise PassingFault("the files changed while they were read; have the sender write a `marker` last")
        except Incomplete as lacking:
            raise lacking.as_fault() from None


def _read_file(store: Store, name: str, source: Source, tally: Tally, inputs: list[dict[str, Any]]) -> Iterator[Batch]:
    spec = source.file
    assert spec
    converter, rows = Converter(source.columns, spec), 0
    trailer: list[str] = []
    with store.open(name) as file:
        hashed = _Hashed(file)
        try:
            for batch in map(converter.convert, _batches(name, file, hashed, source, trailer)):
                tally.add(batch)
                rows += len(batch.positions)
                yield batch
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise unreadable(name, "gzip", error) from None
    converter.finish()
    if spec.control and not spec.control.path:
        tally.check(f"the trailer of {name}", "\n".join(trailer))
    read = hashed.as_input(name, rows)
    for earlier in inputs:
        if rows and earlier["sha256"] == read["sha256"]:
            raise Refused(f"{name} is a copy of {earlier['name']}; remove one, or narrow the path")
    inputs.append(read)


def _batches(name: str, file: io.RawIOBase, hashed: "_Hashed", source: Source, trailer: list[str]) -> Iterator[Batch]:
    spec = source.file
    assert spec
    stream: Any = io.BufferedReader(hashed, BATCH_BYTES)
    if spec.format_of(name) == "parquet":
        from dayclose.sources.parquet_file import read_parquet

        # Parquet is read out of order, so its checksum takes a pass of its own.
        while stream.read(BATCH_BYTES):
            pass
        yield from read_parquet(name, file, source.columns)
        return
    zipped = name.lower().endswith(".gz")
    if zipped:
        stream = gzip.GzipFile(fileobj=stream)
    if spec.format_of(name) == "jsonl":
        yield from read_json_lines(name, text_blocks(name, stream, spec.encoding), source.columns)
    else:
        csv_file = CsvFile(name, source.columns, spec, known_whole=zipped)
        yield from csv_file.batches(stream)
        trailer += csv_file.trailer


def _check_control_file(store: Store, spec: File, pattern: str, tally: Tally, inputs: list[dict[str, Any]]) -> None:
    names = list(store.find(pattern))
    if len(names) != 1:
        raise Refused(f"{pattern} matches {len(names)} control files, and should match one")
    with store.open(names[0]) as file:
        hashed = _Hashed(file)
        tally.check(names[0], next(text_blocks(names[0], io.BufferedReader(hashed), spec.encoding), b"").decode())
    inputs.append(hashed.as_input(names[0], 0))


class _Hashed(io.RawIOBase):
    """The checksum is of the very bytes that were loaded."""

    def __init__(self, file: io.RawIOBase) -> None:
        self._file, self._digest, self._size = file, hashlib.sha256(), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer) or 0
        self._digest.update(memoryview(buffer)[:count])
        self._size += count
        return count

    def as_input(self, name: str, rows: int) -> dict[str, Any]:
        return {"name": name, "sha256": self._digest.hexdigest(), "bytes": self._size, "rows": rows}
