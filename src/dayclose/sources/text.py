"""Cuts a text file into blocks of whole lines."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from dayclose.errors import Refused
from dayclose.sources.batch import BATCH_BYTES, MAX_ROW_BYTES


class LineEnds:
    """The line ends that `text_blocks` replaced, so that a quoted value which spans lines can get its own back."""

    def __init__(self) -> None:
        self._first_line = 1
        self._ends: list[bytes] = []

    def add(self, block: bytes) -> None:
        returns, feeds = block.count(b"\r"), block.count(b"\n")
        # Counting is much faster than searching, and most files have one kind of line end.
        if not returns:
            self._ends += [b"\n"] * feeds
        elif returns == feeds == block.count(b"\r\n"):
            self._ends += [b"\r\n"] * feeds
        else:
            self._ends += re.findall(b"\r\n|\r|\n", block)

    def after(self, line: int) -> str:
        return self._ends[line - self._first_line].decode()

    def forget_before(self, line: int) -> None:
        del self._ends[: line - self._first_line]
        self._first_line = line


def text_blocks(name: str, stream: Any, encoding: str, line_ends: LineEnds | None = None) -> Iterator[bytes]:
    """Yields UTF-8 with no byte order mark, and a bare line feed after each line but perhaps the last."""
    line = 1
    not_text = f"is not {encoding} text; set encoding to the file's, such as utf-16, cp1258 or cp1252"
    try:
        for block in _whole_lines(_as_utf8(stream, encoding)):
            if line_ends:
                line_ends.add(block)
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if (fault := _first_fault(block)) >= 0:
                line += block.count(b"\n", 0, fault)
                zero = "" if block[fault] else "has a zero byte, so it "
                raise Refused(f"{name}, line {line}: {zero}{not_text}")
            yield block.removeprefix(codecs.BOM_UTF8) if line == 1 else block
            line += block.count(b"\n")
    except UnicodeError:
        raise Refused(f"{name}, from line {line} on: {not_text}") from None
    except OverflowError:
        raise Refused(f"{name}, line {line}: is longer than the limit of {MAX_ROW_BYTES >> 20} MB") from None


def _as_utf8(stream: Any, encoding: str) -> Iterator[bytes]:
    pieces = iter(partial(stream.read, BATCH_BYTES), b"")
    if codecs.lookup(encoding).name == "utf-8":
        return pieces
    # Undecodable bytes are carried along as invalid UTF-8, to be refused where their line is known.
    return (text.encode(errors="surrogatepass") for text in codecs.iterdecode(pieces, encoding, "surrogateescape"))


def _whole_lines(pieces: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for piece in pieces:
        block = rest + piece
        # A carriage return at the very end may be half of a pair.
        end = max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1
        if end:
            yield block[:end]
        if len(rest := block[end:]) > MAX_ROW_BYTES:
            raise OverflowError
    if rest:
        yield rest


def _first_fault(block: bytes) -> int:
    try:
        pa.array([block]).cast(pa.string())  # checks several times as fast as decoding
    except pa.ArrowInvalid:
        try:
            block.decode()
        except UnicodeDecodeError as error:
            return error.start
    return block.find(0)
