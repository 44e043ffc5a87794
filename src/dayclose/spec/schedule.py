"""The `schedule` section."""

import re
from datetime import date, datetime, time
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, field_validator, model_validator

from dayclose.spec.base import Name, Section, TimeZone

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
EVERY_DAY = "* * *"
_PRESETS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@quarterly": "0 0 1 */3 *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


def _time_of_day(value: object) -> time:
    if isinstance(value, time):
        return value
    # Without quotes, YAML reads 6:00 as the number 360.
    if not isinstance(value, str) or not (match := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", value)):
        raise ValueError('should be a time of day in quotes, such as "06:00"')
    return time(int(match[1]), int(match[2]))


def _day(value: object) -> object:
    if isinstance(value, int | float):  # pydantic would take it for seconds since 1970
        raise ValueError(f"{value} is not a date; write it like 2026-01-15")
    return value


TimeOfDay = Annotated[time, BeforeValidator(_time_of_day), WithJsonSchema({"type": "string", "examples": ["06:00"]})]
Day = Annotated[date, BeforeValidator(_day)]


class WorkingDays(Section):
    days: list[Weekday] = Field(default=list(WEEKDAYS[:5]), min_length=1)
    """The days of the week that are business dates."""
    country: str | None = None
    """Whose public holidays are closed: an ISO code such as VN, or DE-BY for a region."""
    holidays: list[Day] = Field(default_factory=list)
    """The team's own closed days."""
    open: list[Day] = Field(default_factory=list)
    """Days that are worked although they are a weekend or a public holiday."""

    @field_validator("country", mode="before")
    @classmethod
    def _known_country(cls, code: object) -> object:
        if code is False:
            raise ValueError('YAML reads NO as false; write "NO" in quotes')
        if isinstance(code, str):
            import holidays

            country, _, region = code.partition("-")
            try:
                holidays.country_holidays(country, region or None)
            except NotImplementedError:
                raise ValueError(f"no holidays are known for {code}; use an ISO code such as VN or DE-BY") from None
        return code

    @model_validator(mode="after")
    def _open_or_closed(self) -> Self:
        if both := set(self.holidays) & set(self.open):
            raise ValueError(f"{min(both)} is in both holidays and open")
        return self


class Schedule(Section):
    cron: str | None = None
    """When a close starts, in local time: five cron fields, or a preset such as @daily. At most once a day."""
    after: list[Name] = Field(default_factory=list)
    """In place of cron: close a date once all of these pipelines have published it."""
    timezone: TimeZone = "UTC"
    closes: Literal["previous_day", "same_day"] = "previous_day"
    """Which local day a run closes. An evening run may close the same day."""
    deadline: TimeOfDay | None = None
    """The local time by which a close must have published."""
    start: Day | None = None
    """The first business date."""
    end: Day | None = None
    """The last business date."""
    calendar: WorkingDays | None = None
    """Without it, every day is a working day."""
    only: Literal["week_ends", "month_ends", "quarter_ends", "year_ends"] | None = None
    """Close only the last working day of each such period."""

    @field_validator("cron")
    @classmethod
    def _once_a_day(cls, cron: str | None) -> str | None:
        if cron is None:
            return None
        fields = _PRESETS.get(cron.strip(), cron).split()
        if len(fields) != 5:
            raise ValueError(f'{cron!r} is neither five cron fields, such as "0 1 * * *", nor a preset such as @daily')
        minute, hour, days = fields[0], fields[1], " ".join(fields[2:])
        if set(minute + hour) & set("*,-/"):
            raise ValueError(f"{cron!r} fires more than once a day, but a date closes once; name one minute and hour")
        if not re.fullmatch(r"[0-5]?\d ([01]?\d|2[0-3])", f"{minute} {hour}"):
            raise ValueError(f"{cron!r} should start with a minute (0-59) and an hour (0-23)")
        if days != EVERY_DAY:
            from croniter import CroniterError, croniter

            try:
                croniter(f"0 0 {days}", datetime(2026, 1, 1)).get_next()
            except CroniterError:
                raise ValueError(f"{cron!r} names no day that exists") from None
        return " ".join(fields)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.cron and self.after:
            raise ValueError("has both cron and after; keep one")
        if len(set(self.after)) < len(self.after):
            raise ValueError("after names a pipeline twice")
        if self.start and self.end and self.end < self.start:
            raise ValueError(f"ends on {self.end}, before it starts on {self.start}")
        return self
