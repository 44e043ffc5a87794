"""The `schedule` section."""

from dayclose.spec.base import Section


class Schedule(Section):
    cron: str | None = None
    timezone: str = "UTC"
