"""Cuts a text file into blocks of whole lines."""

import io
from collections.abc import Iterator
from typing import Any

from dayclose.errors import Refused
from dayclose.sources.batch import BATCH_BYTES, MAX_ROW_BYTES


def text_blocks(name: str, stream: Any, encoding: str) -> Iterator[bytes]:
    """Yields UTF-8 with no byte order mark, and a bare line feed after each line but perhaps the last."""
    # Undecodable bytes are carried along as surrogates, and fail below, where their line is known.
    text, line = io.TextIOWrapper(stream, encoding, errors="surrogateescape"), 1
    remedy = "set encoding to the file's, such as utf-16, cp1258 or cp1252"
    try:
        while block := text.read(BATCH_BYTES):
            rest = text.readline(MAX_ROW_BYTES)
            block = (block.removeprefix("\ufeff") if line == 1 else block) + rest
            data = block.encode()
            if (zero := data.find(0)) >= 0:
                line += data.count(b"\n", 0, zero)
                raise Refused(f"{name}, line {line}: has a zero byte, so it is not {encoding} text; {remedy}")
            line += data.count(b"\n")
            if len(rest) == MAX_ROW_BYTES:
                raise Refused(f"{name}, line {line}: is longer than the limit of {MAX_ROW_BYTES >> 20} MB")
            yield data
    except UnicodeError as error:
        if isinstance(error, UnicodeEncodeError):
            line += error.object.count("\n", 0, error.start)
        place = f"line {line}" if isinstance(error, UnicodeEncodeError) else f"from line {line} on"
        raise Refused(f"{name}, {place}: is not {encoding} text; {remedy}") from None
