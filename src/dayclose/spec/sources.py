"""The `sources` and `wait` sections."""

import re
import string
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, field_validator, model_validator

from dayclose.spec.base import Duration, Section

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
_FORMATS = {".parquet": "parquet", ".pq": "parquet", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}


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


def fill_date(template: str, day: date) -> str:
    return template.format(date=day)


def _template(text: str) -> str:
    if any(field not in (None, "date") or "{" in (spec or "") for _, field, spec, _ in string.Formatter().parse(text)):
        raise ValueError(f"{text!r}: only the date can be filled in, like {{date}} or {{date:%Y%m%d}}")
    return text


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


def _timezone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; write it like Asia/Ho_Chi_Minh") from None


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression: {error}") from None


def _exactly_one(section: Section, *keys: str) -> None:
    if sum(getattr(section, key) is not None for key in keys) != 1:
        raise ValueError(f"give exactly one of {', '.join(keys)}")


Template = Annotated[str, AfterValidator(_template)]
DateFormat = Annotated[str, AfterValidator(_date_format)]
Pattern = Annotated[str, AfterValidator(_pattern)]


class Patience(Section):
    poll: Duration = timedelta(seconds=30)
    warn_after: Duration | None = None
    """When to report, once, that it is late."""
    timeout: Duration = timedelta(hours=3)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.poll:
            raise ValueError("poll should be more than 0s")
        if self.warn_after is not None and self.warn_after >= self.timeout:
            raise ValueError(f"warn_after should come before the timeout of {self.timeout}")
        return self


class Notation(Section):
    """How a source spells its values."""

    date_format: DateFormat | None = None
    """For date columns, like "%d/%m/%Y". By default the year comes first."""
    timestamp_format: DateFormat | None = None
    """For timestamp columns. By default: date_format, then the time."""
    timezone: Annotated[str, AfterValidator(_timezone)] | None = None
    """The zone of timestamptz values that name no offset."""
    decimal_mark: Literal[".", ","] | None = None
    null_values: list[str] = Field(default_factory=list)
    """What stands for NULL, besides an empty cell."""


class Control(Section):
    """The sender's own count and total."""

    path: Template | None = None
    """A control file for the whole delivery. By default each file's trailer is read."""
    pattern: Pattern
    """A regular expression with the groups (?P<count>...), (?P<total>...) or both."""
    column: str | None = None
    """The column that adds up to the total."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        groups = set(re.compile(self.pattern).groupindex)
        if not groups or groups - {"count", "total"}:
            raise ValueError("the pattern should have the groups (?P<count>...), (?P<total>...) or both")
        if ("total" in groups) != (self.column is not None):
            raise ValueError("`column` and the group (?P<total>...) go together")
        return self


class Delivery(Section):
    path: Template
    """One file or a glob. On S3 it starts with the bucket."""
    marker: Template | None = None
    """A file that the sender writes last."""
    files: int | None = Field(default=None, ge=1)
    """How many files the glob must match."""

    @field_validator("path", "marker")
    @classmethod
    def _plain_glob(cls, path: str | None) -> str | None:
        if path and "**" in path:
            raise ValueError("** is not supported; write * for each level of folders")
        return path


class File(Delivery, Notation):
    wait: Patience | None = None
    """Without it, a missing file is an error at once."""
    format: Literal["csv", "parquet", "jsonl"] | None = None
    """By default: by the file's name, or else csv."""
    encoding: str = "utf-8"
    delimiter: str | None = Field(default=None, pattern=r"^[\t\x01 !#-~]$")
    """By default: whichever of comma, semicolon, tab and bar splits the header into the declared columns."""
    trim: bool = True
    """Whether CSV text is freed of padding and of a spreadsheet's marks, or is taken as it stands."""
    title_rows: int | None = Field(default=None, ge=0)
    """Lines above the header. By default the header is looked for."""
    trailer_rows: int = Field(default=0, ge=0, le=100)
    """Lines after the data, not counting blank ones."""
    trailer_pattern: Pattern | None = None
    """A regular expression that the trailer's first line starts with."""
    final_newline: Literal["required", "optional"] = "required"
    """A CSV file that stops inside its last line may have been cut off."""
    control: Control | None = None

    def format_of(self, name: str) -> str:
        return self.format or _FORMATS.get(PurePosixPath(name.lower().removesuffix(".gz")).suffix, "csv")

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "a".encode(name)
        except LookupError:
            raise ValueError(f"{name!r} is not an encoding; write it like utf-8, utf-16 or cp1258") from None
        return name

    @model_validator(mode="after")
    def _trailer_is_declared(self) -> Self:
        if (self.trailer_pattern or (self.control and not self.control.path)) and not self.trailer_rows:
            raise ValueError("trailer_pattern, and a control without a path, read the trailer; set trailer_rows")
        if self.trailer_rows and self.format_of(self.path) != "csv":
            raise ValueError("only CSV files have trailer_rows")
        return self


class Paging(Section):
    next: str | None = None
    """Where the response holds the next page's URL."""
    cursor: str | None = None
    """Where the response holds a token, which is sent back as `param`."""
    param: str = "cursor"
    page: str | None = None
    """The parameter that numbers the pages."""
    first_page: int | None = None
    """Usually 0 or 1. It has no default, since the wrong one would skip a page without a word."""
    offset: str | None = None
    """The parameter that says how many records to skip."""

    @model_validator(mode="after")
    def _one_style(self) -> Self:
        _exactly_one(self, "next", "cursor", "page", "offset")
        if (self.page is None) != (self.first_page is None):
            raise ValueError("page and first_page go together; first_page is the API's first number, 0 or 1")
        return self


class Http(Notation):
    path: Template
    params: dict[str, Template | int | bool] = Field(default_factory=dict)
    records: str | None = None
    """Where the response holds its list of records, like data.items. By default it is that list."""
    count: str | None = None
    """Where the response says how many records all pages hold."""
    paging: Paging | None = None
    """By default a Link header is followed."""
    max_pages: int = Field(default=10_000, ge=1)
    timeout: Duration = timedelta(seconds=30)
    """For each request."""
    retries: int = Field(default=5, ge=0)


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


class Source(Section):
    connection: str | None = None
    """A connection id. A file without one is on a local disk or volume."""
    file: File | None = None
    sql: str | None = None
    """A query, in which %(date)s and %(previous_date)s are the business date and the one before it."""
    http: Http | None = None
    columns: dict[str, Column] = Field(min_length=1)
    min_rows: int = Field(default=1, ge=0)

    @property
    def column_types(self) -> dict[str, str]:
        """Each column's PostgreSQL type, validated so that it can stand in SQL."""
        return {name: column.type for name, column in self.columns.items()}

    @field_validator("columns")
    @classmethod
    def _usable_names(cls, columns: dict[str, Column]) -> dict[str, Column]:
        for name in columns:
            if name.lower() == "business_date":
                raise ValueError("dayclose adds business_date itself; rename yours, with `from: business_date`")
            if not 0 < len(name.encode()) <= 63:
                raise ValueError(f"{name!r}: PostgreSQL allows 1 to 63 bytes in a column's name")
        return columns

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        _exactly_one(self, "file", "sql", "http")
        if not self.file and not self.connection:
            raise ValueError("sql and http need a connection")
        summed = self.file and self.file.control and self.file.control.column
        if summed and not re.match("numeric|smallint|integer|bigint", self.column_types.get(summed, "")):
            raise ValueError(f"the control's column {summed} should be a declared numeric or integer column")
        return self


class ExternalTask(Section):
    dag_id: str
    task_id: str
    days_before: int = Field(default=0, ge=0)
    """Which of its runs: the one whose logical date is this many days before the day on which the close starts."""


class Wait(Patience):
    connection: str | None = None
    sql: str | None = None
    """Holds once its first value is there, and is not false, zero or NULL."""
    file: Delivery | None = None
    task: ExternalTask | None = None
    """A task of another Airflow DAG. Only Airflow waits for it."""

    @field_validator("file", mode="before", json_schema_input_type=str | Delivery | None)
    @classmethod
    def _path_alone(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        _exactly_one(self, "sql", "file", "task")
        if self.sql and not self.connection:
            raise ValueError("sql needs a connection")
        return self
