"""A pipeline: its folder and what pipeline.yaml says."""

import shlex
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator

from dayclose.spec.base import Name, Section
from dayclose.spec.calendar import Calendar
from dayclose.spec.gate import Check, DefaultChecks
from dayclose.spec.notify import AfterPublish, Alert
from dayclose.spec.release import release_of
from dayclose.spec.schedule import Schedule
from dayclose.spec.sources import Source
from dayclose.spec.waits import Wait

DATE_VARS = ("business_date", "previous_business_date", "is_month_end")


class Dbt(Section):
    project: str = "dbt"
    """The folder of dbt_project.yml."""
    select: str | None = None
    """What to build, in dbt's selection syntax. Ancestors are built too, and other seeds in private."""
    exclude: str | None = None
    """What to leave out of `select`, unless something selected needs it."""
    vars: dict[str, Any] = Field(default_factory=dict)
    threads: int = Field(default=4, ge=1)
    target: str = "prod"
    """What the project sees as target.name."""
    graph: Literal["models", "groups", "single"] | None = None
    """How fine Airflow draws the build. By default: models, or groups for a large project."""

    @field_validator("vars")
    @classmethod
    def _leave_dates_alone(cls, values: dict[str, Any]) -> dict[str, Any]:
        if taken := [name for name in DATE_VARS if name in values]:
            raise ValueError(f"dayclose sets {', '.join(taken)} for each close; remove it")
        return values


class Publish(Section):
    schema_name: str = Field(alias="schema", min_length=1)
    """The schema that plain dbt would have as its target."""
    select: str | None = None
    """What readers get, in dbt's selection syntax. By default: everything that is built."""

    @field_validator("schema_name")
    @classmethod
    def _usable_schema(cls, name: str) -> str:
        if name == "dayclose" or name.startswith(("dayclose_", "pg_")):
            raise ValueError(f"the schema {name} is reserved")
        if len(name.encode()) > 63:
            raise ValueError("PostgreSQL allows 63 bytes in a schema's name")
        return name


class Retention(Section):
    days: int = Field(default=35, ge=1)
    """Versions of this many days before the latest published date are kept."""
    month_ends: int = Field(default=13, ge=0)
    """Versions of this many month ends are kept too."""


class Pipeline(Section):
    name: Name
    schedule: Schedule | None = None
    warehouse: str = "warehouse"
    """The warehouse's connection id."""
    wait: list[Wait] = Field(default_factory=list)
    sources: dict[Name, Source] = Field(default_factory=dict)
    dbt: Dbt
    gate: list[Check] = Field(default_factory=list)
    default_checks: DefaultChecks = Field(default_factory=DefaultChecks)
    publish: Publish
    alerts: list[Alert] = Field(default_factory=list)
    after_publish: AfterPublish = Field(default_factory=AfterPublish)
    retention: Retention = Field(default_factory=Retention)

    _folder: Path = PrivateAttr()

    @field_validator("schedule")
    @classmethod
    def _follows_others_only(cls, schedule: Schedule | None, info: ValidationInfo) -> Schedule | None:
        if schedule and (name := info.data.get("name")) in schedule.after:
            raise ValueError(f"after names {name} itself, so it would never start; remove it")
        return schedule

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def shown_path(self) -> str:
        """The folder, as it can be typed into a command here."""
        here = Path.cwd()
        return shlex.quote(str(self.folder.relative_to(here) if self.folder.is_relative_to(here) else self.folder))

    @property
    def project_dir(self) -> Path:
        return (self.folder / self.dbt.project).resolve()

    @property
    def raw_schema(self) -> str:
        return f"raw_{self.name}"

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.schedule)

    def vars_for(self, day: date) -> dict[str, Any]:
        dates = (day.isoformat(), self.calendar.previous(day).isoformat(), self.calendar.is_month_end(day))
        return {**self.dbt.vars, **dict(zip(DATE_VARS, dates, strict=True))}

    @cached_property
    def release(self) -> str:
        """A digest of pipeline.yaml, the dbt project and its local packages, equal in every image of one commit."""
        return release_of(self.folder, self.project_dir, self.dbt.vars)
