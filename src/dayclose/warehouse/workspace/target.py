"""What a workspace should hold when a build starts."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from dayclose.warehouse.shapes import Grant, Location, Objects, Policy, Shape
from dayclose.warehouse.versions import Version


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """A relation as the build should find it."""

    version: Version
    shape: Shape
    rows: Callable[[], str] | None = None
    """Gives a query for its rows, as they are after `alterations`. None for a view."""
    rows_token: str | None = None
    """Names those rows. None where they are no published version's."""
    row_count: int | None = None
    """To check them by."""
    is_live: bool = False
    """Whether they are the live table's. If someone got past its trigger, the build goes on from their edit."""
    alterations: list[str] = field(default_factory=list)
    """What users did to the official table by hand, as actions of ALTER TABLE."""
    is_replaced: bool = False
    """Whether the build will make it anew."""
    is_changed_in_place: bool = False
    """Whether the build is expected to write to it, so that it is worth capturing the changes."""
    grants: list[Grant] = field(default_factory=list)
    """Today's, whatever the version's were."""
    row_security: bool = False
    policies: Mapping[str, Policy] = field(default_factory=dict)

    @property
    def is_a_table(self) -> bool:
        return self.shape.kind in ("table", "partitioned table")


@dataclass(frozen=True, kw_only=True)
class Target:
    relations: Mapping[Location, Wanted]
    objects: Objects
    untouched: Collection[Location] = ()
    """What an earlier attempt of the run has built, and stays as it is."""
    inputs: Collection[Location] = ()
    """The views of loaded sources, which are not the project's."""
