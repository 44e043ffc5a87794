"""The names of a workspace's schemas.

Recorded SQL uses those of workspace 0, `NEUTRAL`. One replacement then leads it into any workspace, or to the
official schemas.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from dayclose.warehouse.database import ident
from dayclose.warehouse.shapes import Location, Objects, digest

PRIVATE_SCHEMA = r"^dayclose_[fglqwx]\d{8}"
"""Matches every schema that holds unchecked rows, in Python and in SQL."""

_NAME = r'"(?:[^"]|"")+"|[^\W\d][\w$]*'
_NEUTRAL_NAME = re.compile(rf"\b(dayclose_[fwx]0{{8}}\w*)\.({_NAME})")
_MARKED_EDIT = re.compile(r"/\*dayclose\[(.*?)\]\*/.*?/\*dayclose\*/", re.DOTALL)


@dataclass(frozen=True)
class Workspace:
    id: int

    def schema_for(self, official: str) -> str:
        """Where dbt builds what it means for an official schema."""
        return self._schema("w", official)

    def grants_schema(self, official: str) -> str:
        """An empty schema that takes the project's grants on an official one, so that they open nothing."""
        return self._schema("g", official)

    def followed_schema(self, official: str) -> str:
        """Holds views of other pipelines' tables, as of the business date."""
        return self._schema("f", official)

    @property
    def helper_schema(self) -> str:
        """Holds dayclose's own records of the workspace, and the rows of frozen views."""
        return f"dayclose_x{self.id:08d}"

    @property
    def schema_pattern(self) -> str:
        return f"^dayclose_[fgwx]{self.id:08d}"

    def place(self, official: Location) -> Location:
        return Location(self.schema_for(official.schema), official.table)

    def helper(self, name: str) -> Location:
        return Location(self.helper_schema, name)

    def to_neutral(self, text: str) -> str:
        return re.sub(rf"(dayclose_[fgwx]){self.id:08d}", r"\g<1>00000000", text)

    def from_neutral(self, text: str) -> str:
        return re.sub(r"(dayclose_[fgwx])0{8}", rf"\g<1>{self.id:08d}", text)

    def _schema(self, letter: str, official: str) -> str:
        # The name never needs quotes, and fits PostgreSQL's 63 bytes.
        is_plain = re.fullmatch("[a-z0-9][a-z0-9_]{0,43}", official)
        return f"dayclose_{letter}{self.id:08d}_{official if is_plain else '_' + digest(official)}"


NEUTRAL = Workspace(0)


def marked_edit(original: str, replacement: str) -> str:
    """An edit to a function's body that `with_official_names` can take back."""
    return f"/*dayclose[{original}]*/{replacement}/*dayclose*/"


def with_official_names(neutral: str, schemas: Iterable[str]) -> str:
    """Makes recorded SQL mean the official objects."""
    official = {name(schema): schema for schema in schemas for name in _SCHEMA_NAMERS}

    def replace(found: re.Match[str]) -> str:
        quote, name = found.groups()
        if name not in official:
            return found[0]
        # A schema that is a whole string, as in a function's search_path, takes no double quotes.
        return "'" + official[name].replace("'", "''") + "'" if quote else ident(official[name])

    return re.sub(r"(')?\b(dayclose_[fgw]0{8}\w+)(?(1)')", replace, _MARKED_EDIT.sub(r"\1", neutral))


_SCHEMA_NAMERS = (NEUTRAL.schema_for, NEUTRAL.grants_schema, NEUTRAL.followed_schema)


def workspace_objects_in(neutral: str) -> set[Location]:
    """The relations, functions and types of the workspace that recorded SQL names, in `NEUTRAL`'s schemas."""
    return {Location(schema, unquoted(name)) for schema, name in _NEUTRAL_NAME.findall(neutral)}


def named_through_functions(neutral: str, objects: Objects) -> set[Location]:
    """As `workspace_objects_in`, with what the functions among them name in turn."""
    found = workspace_objects_in(neutral)
    pending = list(found)
    while pending:
        called = pending.pop()
        for function in objects.functions.values():
            if NEUTRAL.place(function.location) == called:
                new = {
                    each for each in workspace_objects_in(function.definition) if each.schema != NEUTRAL.helper_schema
                }
                pending += new - found
                found |= new
    return found


def replace_relations(neutral: str, queries: dict[Location, str]) -> str:
    """Puts queries in the place of relations, in a view's SQL as PostgreSQL prints it."""

    def replace(found: re.Match[str]) -> str:
        query = queries.get(Location(found[1], unquoted(found[2])))
        rest = neutral[found.end() : found.end() + 2]
        if query is None or rest.startswith(("'", "(")):
            return found[0]
        # PostgreSQL prints keywords in capitals, so anything else after the name is its alias.
        has_alias = re.match(' [a-z_"]', rest)
        return f"({query})" if has_alias else f"({query}) {found[2]}"

    return _NEUTRAL_NAME.sub(replace, neutral)


def unquoted(name: str) -> str:
    """An identifier as PostgreSQL stores it."""
    if name.startswith('"'):
        return name[1:-1].replace('""', '"')
    return name.lower() if name.isascii() else re.sub("[A-Z]", lambda letter: letter[0].lower(), name)
