"""Which dates a pipeline closes."""

from datetime import date, timedelta

from dayclose.spec.schedule import Schedule


class Calendar:
    def __init__(self, schedule: Schedule | None) -> None:
        self.schedule = schedule

    def is_business_date(self, day: date) -> bool:
        return True

    def previous(self, day: date) -> date:
        return day - timedelta(days=1)

    def is_month_end(self, day: date) -> bool:
        """Whether no later business date falls in the month of `day`."""
        return (day + timedelta(days=1)).month != day.month
