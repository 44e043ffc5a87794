"""The `sources` section."""

import re
from datetime import timedelta
from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from dayclose.spec.base import Duration, Section, Template, exactly_one
from dayclose.spec.columns import Column, Notation
from dayclose.spec.waits import Delivery, Patience

_FORMATS = {".parquet": "parquet", ".pq": "parquet", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise ValueError(f"{text!r} is not a regular expression: {error}") from None


Pattern = Annotated[str, AfterValidator(_pattern)]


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
        exactly_one(self, "next", "cursor", "page", "offset")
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
    harmless: list[str] = Field(default_factory=list)
    """Fields beside the records, or headers, that are no sign of more pages. A path covers all that is below it."""
    max_pages: int = Field(default=10_000, ge=1)
    timeout: Duration = timedelta(seconds=30)
    """For each request."""
    retries: int = Field(default=5, ge=0)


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
        exactly_one(self, "file", "sql", "http")
        if not self.file and not self.connection:
            raise ValueError("sql and http need a connection")
        summed = self.file and self.file.control and self.file.control.column
        if summed and not re.match("numeric|smallint|integer|bigint", self.column_types.get(summed, "")):
            raise ValueError(f"the control's column {summed} should be a declared numeric or integer column")
        return self
