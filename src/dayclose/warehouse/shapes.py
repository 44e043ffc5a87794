"""What is recorded of relations, functions and sequences. Any SQL in it has the names of workspace 0."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from dayclose.plan.graph import Location
from dayclose.warehouse.database import ident

__all__ = ["Location"]

Renames = Iterable[tuple[str, str]]


class Grant(NamedTuple):
    privilege: str
    role: str
    column: str = ""
    grantable: bool = False


class Policy(NamedTuple):
    permissive: bool
    command: str
    roles: list[str]
    conditions: str
    """Its USING and WITH CHECK clauses."""


@dataclass(frozen=True, kw_only=True)
class Shape:
    columns: dict[str, str]
    """Each column's type, in the relation's order."""
    kind: str = "table"
    """table, partitioned table, view or materialized view. A version of a relation that has gone is `dropped`."""
    query: str = ""
    """Of a view, and of a table that holds a frozen view's rows."""
    options: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    """By column, and the relation's own under the empty name."""
    indexes: dict[str, str] = field(default_factory=dict)
    """By name: UNIQUE or not, then the definition from USING on."""

    # What stays in the workspace.
    not_null: list[str] = field(default_factory=list)
    generated: dict[str, str] = field(default_factory=dict)
    """The clause of each generated or identity column."""
    partition_by: str = ""
    partitions: list[str] = field(default_factory=list)
    """The statements that create them."""
    attached: dict[str, str] = field(default_factory=dict)
    """The statement for each constraint, default, trigger and the like, by its kind and name."""
    checks: list[str] = field(default_factory=list)
    """Check constraints that format 1 recorded with no name."""

    # Who may read it.
    grants: list[Grant] = field(default_factory=list)
    row_security: bool = False
    policies: dict[str, Policy] = field(default_factory=dict)
    restricted: bool = False
    """The project says who may read it, so nobody else may."""
    withheld_from_reader: bool = False
    """dayclose has not given it to the `reader` role."""
    masks: bool = False
    """A view whose rows depend on who reads them."""

    # How a version's rows are stored.
    constants: dict[str, str | None] = field(default_factory=dict)
    """The columns that have one value in all rows, which the archive leaves out."""
    has_only_its_date: bool = False
    """Whether a dated model selected no rows of other dates."""
    live_columns: list[tuple[str, str]] = field(default_factory=list)
    """The columns that the publication left in the live table. What differs from them was altered by hand."""

    @property
    def has_rows(self) -> bool:
        return self.kind not in ("view", "dropped")

    @property
    def is_frozen(self) -> bool:
        """Whether it is a table of a view's rows."""
        return self.kind == "table" and bool(self.query)

    @property
    def is_closed(self) -> bool:
        """Whether it is a view that masks and cannot be published as one. Its official table is empty."""
        return self.is_frozen and self.masks

    @property
    def written_columns(self) -> dict[str, str]:
        """Those that an INSERT can name."""
        return {
            name: kind for name, kind in self.columns.items() if not self.generated.get(name, "").endswith("stored")
        }

    def to_json(self) -> dict[str, Any]:
        # Pairs, because jsonb sorts an object's keys.
        return {key: value for key, value in vars(self).items() if value} | {"columns": list(self.columns.items())}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        known = {each.name: stored[each.name] for each in fields(cls) if stored.get(each.name)}
        known["columns"] = dict(stored["columns"])
        known["grants"] = sorted(Grant(*each) for each in known.get("grants", ()))
        known["policies"] = {name: Policy(*each) for name, each in known.get("policies", {}).items()}
        known["live_columns"] = [tuple(each) for each in known.get("live_columns", ())]
        return cls(**known)


class Function(NamedTuple):
    location: Location
    kind: str
    """function, procedure or aggregate."""
    definition: str
    grants: list[Grant]


class Sequence(NamedTuple):
    options: str
    last_value: int
    is_called: bool
    table: Location | None
    """With `column`, what owns it."""
    column: str | None
    is_identity: bool


@dataclass(frozen=True)
class Objects:
    """What a build leaves besides relations. Locations are official ones."""

    schemas: list[str] = field(default_factory=list)
    functions: dict[str, Function] = field(default_factory=dict)
    """By signature."""
    sequences: dict[Location, Sequence] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {"schemas": self.schemas, "functions": self.functions, "sequences": list(self.sequences.items())}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        functions = {
            signature: Function(Location(*location), kind, definition, sorted(Grant(*each) for each in grants))
            for signature, (location, kind, definition, grants) in stored["functions"].items()
        }
        sequences = {
            Location(*location): Sequence(options, value, is_called, table and Location(*table), column, is_identity)
            for location, (options, value, is_called, table, column, is_identity) in stored["sequences"]
        }
        return cls(stored["schemas"], functions, sequences)


def digest(*parts: object, length: int = 10) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:length]


def definitions(columns: Mapping[str, str]) -> str:
    return ", ".join(f"{ident(name)} {kind}" for name, kind in columns.items())


def former_name(name: str, have: Mapping[str, str], want: Mapping[str, str], renames: Renames) -> str | None:
    """The column of `have` that is the column `name` of `want`, whichever of the two was renamed."""
    if name in have:
        return name
    names, pairs = {name}, list(renames)
    for _ in pairs:
        names.update(*(pair for pair in pairs if names.intersection(pair)))
    return next((each for each in have if each in names and each not in want), None)


def projection(have: Mapping[str, str], want: Mapping[str, str], renames: Renames = ()) -> str:
    """A select list that gives rows with the columns `have` the columns `want`."""
    values = []
    for name, kind in want.items():
        found = former_name(name, have, want, renames)
        if found == name and have[name] == kind:
            values.append(ident(name))
        else:
            values.append(f"{ident(found) if found else 'null'}::{kind} as {ident(name)}")
    return ", ".join(values)


def renamed_by_hand(recorded: Shape, actual: Mapping[str, str]) -> list[tuple[str, str]]:
    """The old and new names of the columns that a live table has in the same place under another name."""
    before = dict(recorded.live_columns) or recorded.columns
    return [(old, new) for old, new in zip(before, actual, strict=False) if old not in actual and new not in before]
