"""The `wait` section, and what a file source shares with it."""

from datetime import timedelta
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from dayclose.spec.base import Duration, Section, Template, exactly_one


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
        exactly_one(self, "sql", "file", "task")
        if self.sql and not self.connection:
            raise ValueError("sql needs a connection")
        return self
