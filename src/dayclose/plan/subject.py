"""What the gate looks at."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Subject:
    """A finished build. Each relation is SQL that can follow FROM."""

    day: date
    vars: Mapping[str, Any]
    refs: Mapping[str, str]
    """By each name that ref() takes: orders, shop.orders, orders.v2."""
    sources: Mapping[str, str]
    """By "source.table", as dbt saw them: with the earlier dates that the close reads."""
    loads: Mapping[str, str]
    """This date's rows of each source in pipeline.yaml, by its name there."""
    date_columns: Mapping[str, str]
    """Of the dated models, by the same names as `refs`."""


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    name: str
    status: str
    """pass, warn, fail or error. A waiver turns fail into waived."""
    message: str
    measured: Mapping[str, Any]
    """The values that were compared, as JSON. Decimals are strings."""
