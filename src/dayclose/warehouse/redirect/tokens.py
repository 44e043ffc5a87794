"""Cuts PostgreSQL's SQL into tokens and statements."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dayclose.warehouse.names import unquoted

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<comment>--[^\n\r]*|/\*)
      | (?P<string>[eE]'(?:[^'\\]+|\\.|'')*+'|'(?:[^']+|'')*+'|\$(?P<tag>[^\W\d]\w*|)\$.*?\$(?P=tag)\$)
      | (?P<name>"(?:[^"]+|"")*+"|[^\W\d][\w$]*)
      | (?P<other>::|[\d$][\w.]*|\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")


@dataclass(slots=True)
class Token:
    kind: str
    """string, name or other."""
    text: str
    start: int
    end: int
    word: str
    """A keyword in lower case, or punctuation. Empty for a string and for a name in quotes."""

    @property
    def name(self) -> str | None:
        return unquoted(self.text) if self.kind == "name" else None

    def string_parts(self) -> tuple[str, str, str]:
        """A string's opening, what it holds, and its closing."""
        if self.text.startswith("$"):
            mark = self.text[: self.text.index("$", 1) + 1]
            return mark, self.text[len(mark) : -len(mark)], mark
        opening = self.text[: self.text.index("'") + 1]
        return opening, self.text[len(opening) : -1].replace("''", "'"), "'"

    def with_content(self, content: str) -> str:
        opening, _, closing = self.string_parts()
        return opening + (content.replace("'", "''") if closing == "'" else content) + closing


def tokens(sql: str) -> Iterator[Token]:
    position = 0
    while found := _TOKEN.match(sql, position):
        kind = found.lastgroup
        assert kind
        text, position = found[kind], found.end()
        if text == "/*":
            position = _comment_end(sql, position)
        elif kind != "comment":
            word = "" if kind == "string" or text.startswith('"') else text.lower()
            yield Token(kind, text, found.start(kind), position, word)


def _comment_end(sql: str, position: int) -> int:
    depth = 1  # PostgreSQL's comments nest
    for mark in _COMMENT_MARK.finditer(sql, position):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return len(sql)


def statements(sql: str) -> Iterator[list[Token]]:
    """The tokens between semicolons."""
    current: list[Token] = []
    for token in tokens(sql):
        if token.word != ";":
            current.append(token)
        elif current:
            yield current
            current = []
    if current:
        yield current


def dotted_name(found: list[Token], index: int) -> list[str]:
    """The parts of the name that starts at a token."""
    parts = []
    while index < len(found) and (name := found[index].name) is not None:
        parts.append(name)
        if index + 1 == len(found) or found[index + 1].word != ".":
            break
        index += 2
    return parts
