"""A source's columns, and how it spells their values."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from dayclose.spec.base import Section, TimeZone

_TYPE_ALIASES = {
    "int": "integer",
    "int2": "smallint",
    "int4": "integer",
    "int8": "bigint",
    "decimal": "numeric",
    "float": "double precision",
    "float4": "real",
    "float8": "double precision",
    "bool": "boolean",
    "character": "char",
    "character varying": "varchar",
    "timestamp with time zone": "timestamptz",
    "timestamp without time zone": "timestamp",
}
_TYPES = (
    *("text", "varchar", "char", "smallint", "integer", "bigint", "numeric", "real", "double precision", "boolean"),
    *("date", "time", "timestamp", "timestamptz", "uuid", "json", "jsonb", "inet"),
)


@dataclass(frozen=True)
class ColumnType:
    name: str
    sizes: tuple[int, ...] = ()
    """A length, or a precision and a scale."""

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"([a-z0-9 ]+?) ?(?:\( ?([1-9]\d{0,5}) ?(?:, ?(\d{1,3}) ?)?\))?", " ".join(text.split()))
        if not found or (name := _TYPE_ALIASES.get(found[1], found[1])) not in _TYPES:
            raise ValueError(
                f'{text!r} is not a type that dayclose loads; use one of {", ".join(_TYPES)}. Quote "numeric(18,2)"'
            )
        sizes = tuple(int(size) for size in found.groups()[1:] if size)
        if len(sizes) > {"numeric": 2, "varchar": 1, "char": 1}.get(name, 0):
            raise ValueError(f"{text!r}: only numeric(precision, scale), varchar(length) and char(length) take sizes")
        if name == "numeric" and sizes:
            sizes = (*sizes, 0)[:2]
            if not sizes[1] <= sizes[0] <= 1000:
                raise ValueError(f"{text!r}: the scale cannot exceed the precision, nor the precision 1000")
        return cls(name, sizes or ((1,) if name == "char" else ()))

    def __str__(self) -> str:
        return self.name + (f"({','.join(map(str, self.sizes))})" if self.sizes else "")


def _date_format(text: str) -> str:
    if "%I" in text and "%p" not in text:
        raise ValueError(f"{text!r}: %I needs %p, or the afternoon would be read as the morning")
    if "%Z" in text:
        raise ValueError(f"{text!r}: a zone's name (%Z) would be ignored; use %z for an offset, or set timezone")
    sample = datetime(2026, 11, 23, 14, 35, 46, tzinfo=ZoneInfo("UTC"))
    try:
        if datetime.strptime(sample.strftime(text), text).date() == sample.date():
            return text
    except (ValueError, re.error):
        pass
    raise ValueError(f'{text!r} does not spell a year, a month and a day; write it like "%d/%m/%Y"')


DateFormat = Annotated[str, AfterValidator(_date_format)]


class Notation(Section):
    """How a source spells its values."""

    date_format: DateFormat | None = None
    """For date columns, like "%d/%m/%Y". By default the year comes first."""
    timestamp_format: DateFormat | None = None
    """For timestamp columns. By default: date_format, then the time."""
    timezone: TimeZone | None = None
    """The zone of timestamptz values that name no offset."""
    decimal_mark: Literal[".", ","] | None = None
    null_values: list[str] = Field(default_factory=list)
    """What stands for NULL, besides an empty cell."""


class Column(Section):
    type: Annotated[str, AfterValidator(lambda text: str(ColumnType.parse(text.lower())))]
    heading: str | None = Field(default=None, alias="from")
    """Its name in the source, where that differs."""
    date_format: DateFormat | None = None
    """This column's own format of dates or timestamps."""
    optional: bool = False
    """Whether the source may lack it altogether. It is then NULL."""

    @model_validator(mode="before")
    @classmethod
    def _type_alone(cls, value: Any) -> Any:
        return {"type": value} if isinstance(value, str) else value

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [{"type": "string"}, handler(schema)]}
