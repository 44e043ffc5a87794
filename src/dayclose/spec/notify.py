"""The `alerts` and `after_publish` sections."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from dayclose.spec.base import Section, exactly_one

Occasion = Literal["failure", "late", "deadline", "success"]


class Email(Section):
    connection: str
    """An SMTP connection. Its extra holds from_email."""
    to: list[str] = Field(min_length=1)

    @field_validator("to", mode="before")
    @classmethod
    def _one_or_many(cls, addresses: object) -> object:
        return [addresses] if isinstance(addresses, str) else addresses


class Alert(Section):
    slack: str | None = None
    """The connection that holds an incoming webhook's URL."""
    webhook: str | None = None
    """The HTTP connection to which each alert is posted as JSON."""
    email: Email | None = None
    on: list[Occasion] = Field(default=["failure", "late", "deadline"], min_length=1)

    @model_validator(mode="after")
    def _one_channel(self) -> Self:
        exactly_one(self, "slack", "email", "webhook")
        return self


class Refresh(Section):
    connection: str
    """An HTTP connection."""
    path: str = ""
    """Added to the connection's address."""


class AfterPublish(Section):
    """What follows the publication of the pipeline's latest date."""

    refresh: list[Refresh] = Field(default_factory=list)
    """BI addresses to which a POST is sent."""
    trigger: list[str] = Field(default_factory=list)
    """The ids of DAGs to start, with the pipeline and the date as their conf."""
