"""The `gate` and `default_checks` sections."""

import re
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from dayclose.spec.base import Duration, Name, Section, exactly_one

_KINDS = ("reconcile", "no_rows", "freshness", "volume", "null_rate", "distribution")


@dataclass(frozen=True)
class Tolerance:
    amount: Decimal
    is_percent: bool = False

    def around(self, expected: Decimal) -> Decimal:
        """How far from `expected` a value may be."""
        return abs(expected) * self.amount.scaleb(-2) if self.is_percent else self.amount

    def __str__(self) -> str:
        return f"{self.amount:f}{'%' if self.is_percent else ''}"


def _tolerance(value: object) -> Tolerance:
    written = f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value)
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?)\s*(%?)", written)):
        raise ValueError(f"{value!r} is not a tolerance; write a share such as 0.01%, or an amount such as 0.05")
    return Tolerance(Decimal(match[1]), is_percent=bool(match[2]))


WrittenTolerance = Annotated[
    Tolerance, PlainValidator(_tolerance), WithJsonSchema({"type": ["string", "number"], "examples": ["0.01%", 0.05]})
]
Text = Annotated[str, Field(min_length=1)]


class Reconcile(Section):
    actual: Text
    """SQL that returns one number, or with `by`, the keys and a number for each."""
    expected: Text
    """SQL of the same shape. A percentage is taken of this side."""
    by: list[Text] = Field(default_factory=list)
    """The key columns, which both queries return under these names."""
    tolerance: WrittenTolerance = Field(default=0, validate_default=True)
    """A share (0.01%) or an amount (0.05), for each key."""


class Measured(Section):
    of: Text
    """A source's name in this file, or ref('model'), or source('source', 'table')."""
    where: Text | None = None
    """An SQL condition on its rows. A source or a dated model is already narrowed to the business date."""


class Freshness(Measured):
    column: Text
    """A date or a timestamp."""
    max_age: Duration = timedelta(0)
    """How long before the start of the business date its newest value may be."""


class Volume(Measured):
    tolerance: WrittenTolerance | None = None
    """How far from the usual value it may be. By default this is learned from the earlier dates."""


class NullRate(Measured):
    column: Text
    tolerance: WrittenTolerance | None = None
    """How many points above the usual rate it may be, as 5% or 0.05. By default this is learned."""


class Distribution(Volume):
    measure: Text
    """An SQL aggregate, such as sum(amount) or percentile_disc(0.99) within group (order by amount)."""


class Check(Section):
    name: Name
    severity: Literal["block", "warn"] = "block"
    """Whether a failure holds the date back. A check that errors always does."""
    reconcile: Reconcile | None = None
    no_rows: Text | None = None
    """SQL that must return no rows."""
    freshness: Freshness | None = None
    volume: Volume | None = None
    null_rate: NullRate | None = None
    distribution: Distribution | None = None

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        exactly_one(self, *_KINDS)
        return self


class DefaultChecks(Section):
    severity: Literal["block", "warn", "off"] = "block"
    """What the checks that every source gets do when they fail."""
    overrides: dict[str, Literal["block", "warn", "off"]] = Field(default_factory=dict)
    """Severities by source, check or column: fx_rates, fx_rates.frozen, loans.nulls.overdue_since."""

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(core_schema), {"enum": ["block", "warn", "off", False]}]}

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, written: Any) -> Any:
        # YAML reads a bare `off` as false.
        if isinstance(written, str | bool):
            written = {"severity": written}
        return _false_as_off(written)


def _false_as_off(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _false_as_off(item) for key, item in value.items()}
    return "off" if value is False else value
