"""Cuts a text file into blocks of whole lines."""

import codecs
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa

from dayclose.errors import Refused
from dayclose.sources.batch import BATCH_BYTES, MAX_ROW_BYTES


def text_blocks(name: str, stream: Any, encoding: str) -> Iterator[bytes]:
    """Yields UTF-8 with no byte order mark, and a bare line feed after each line but perhaps the last."""
    line = 1
    not_text = f"is not {encoding} text; set encoding to the file's, such as utf-16, cp1258 or cp1252"
    try:
        for block in _whole_lines(_as_utf8(stream, encoding)):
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
        if b"\r" in block:
            # A carriage return at the very end may be half of a pair.
            block = block.replace(b"\r\n", b"\n")
            block = block[:-1].replace(b"\r", b"\n") + block[-1:]
        end = block.rfind(b"\n") + 1
        if end:
            yield block[:end]
        if len(rest := block[end:]) > MAX_ROW_BYTES:
            raise OverflowError
    if rest:
        yield rest.replace(b"\r", b"\n")


def _first_fault(block: bytes) -> int:
    try:
        pa.array([block]).cast(pa.string())  # checks several times as fast as decoding
    except pa.ArrowInvalid:
        try:
            block.decode()
        except UnicodeDecodeError as error:
            return error.start
    return block.find(0)
