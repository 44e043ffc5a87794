"""A run for each business date. Its logical date is that date, so `ds` and a backfill's range mean what they say."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

import pendulum
from airflow.timetables.base import DagRunInfo, DataInterval, TimeRestriction, Timetable

from dayclose.spec.calendar import Calendar
from dayclose.spec.schedule import Schedule

_DAY = timedelta(days=1)
# Airflow works out the next run at every parse, also in the seconds before the scheduler gets to create it.
_GRACE = timedelta(minutes=10)
_LONGEST_OUTAGE = timedelta(days=7)


def logical_date(calendar: Calendar, day: date) -> datetime:
    # Airflow runs nothing before its logical date, and far to the east a day's close can start before UTC's midnight.
    return min(datetime.combine(day, time(), UTC), calendar.starts_at(day))


def date_of_logical(moment: datetime) -> date:
    return (moment.astimezone(UTC) + _DAY - timedelta.resolution).date()


def date_meant_by(moment: datetime, timezone: str, *, last_minute: bool = True) -> date | None:
    """The date, if this is how a form or a command spells a whole day: its start or end, in UTC or locally."""
    for zone in (UTC, ZoneInfo(timezone)):
        local = moment.astimezone(zone)
        if local.time() == time() or (last_minute and local.time() >= time(23, 59)):
            return local.date()
    return None


class BusinessDates(Timetable):
    """Starts each close when its cron says. With no cron it starts nothing, but can still be backfilled."""

    def __init__(self, schedule: Schedule | None) -> None:
        self.schedule = schedule or Schedule()
        self.calendar = Calendar(schedule)
        self.description = f"Closes the {self.schedule.closes.replace('_', ' ')}, in {self.schedule.timezone}"

    @property
    def summary(self) -> str:
        return self.schedule.cron or (
            f"After {', '.join(self.schedule.after)}" if self.schedule.after else "On request"
        )

    def serialize(self) -> dict[str, Any]:
        deadline = self.schedule.deadline
        return self.schedule.model_dump(mode="json") | {"deadline": f"{deadline:%H:%M}" if deadline else None}

    @classmethod
    def deserialize(cls, data: dict[str, Any]) -> Self:
        return cls(Schedule.model_validate(data))

    def due_at(self, day: date) -> datetime | None:
        return self.calendar.starts_at(day) if self.schedule.cron else None

    def infer_manual_data_interval(self, *, run_after: pendulum.DateTime) -> DataInterval:
        return DataInterval.exact(run_after)

    def generate_run_id(self, *, run_type: Any, run_after: Any, data_interval: DataInterval | None, **_: Any) -> str:
        if run_type == "scheduled" and data_interval:
            return run_type.generate_run_id(suffix=date_of_logical(data_interval.start).isoformat())
        return run_type.generate_run_id(suffix=run_after.isoformat())

    def next_dagrun_info(
        self, *, last_automated_data_interval: DataInterval | None, restriction: TimeRestriction
    ) -> DagRunInfo | None:
        if restriction.earliest and restriction.latest:  # the DAGs set neither, so a backfill is asking
            return self._next_in_backfill(last_automated_data_interval, restriction.earliest, restriction.latest)
        return self.next_scheduled(last_automated_data_interval, datetime.now(UTC))

    def next_scheduled(self, last: DataInterval | None, now: datetime) -> DagRunInfo | None:
        """Dates missed in an outage are made up. A new deployment, a backfill or a long pause starts no catching up."""
        if last:
            day = self._first_from(date_of_logical(last.start) + _DAY)
            was_scheduled = last.end > last.start
            if day and was_scheduled and (due := self.due_at(day)) and due > now - _LONGEST_OUTAGE:
                return self._run(day, due)
        day = self._first_from(max(now.date() - 4 * _DAY, date_of_logical(last.start) + _DAY if last else date.min))
        while day and (due := self.due_at(day)):
            if due > now - _GRACE:
                return self._run(day, due)
            day = self._first_from(day + _DAY)
        return None

    def _next_in_backfill(self, last: DataInterval | None, earliest: datetime, latest: datetime) -> DagRunInfo | None:
        first, final = (date_meant_by(end, self.schedule.timezone) or end.date() for end in (earliest, latest))
        day = self._first_from(date_of_logical(last.start) + _DAY if last else first)
        if day is None or day > final or self.calendar.starts_at(day) > datetime.now(UTC):
            return None
        return DagRunInfo.exact(pendulum.instance(logical_date(self.calendar, day)))

    def _run(self, day: date, due: datetime) -> DagRunInfo:
        start, run_after = pendulum.instance(logical_date(self.calendar, day)), pendulum.instance(due)
        return DagRunInfo(run_after=run_after, data_interval=DataInterval(start, max(run_after, start.add(seconds=1))))

    def _first_from(self, day: date) -> date | None:
        day = self.calendar.following(max(day, self.schedule.start or day) - _DAY)
        return day if self.calendar.is_business_date(day) else None


class Deadlines(BusinessDates):
    """Starts a run when each business date should have been published."""

    def __init__(self, schedule: Schedule | None) -> None:
        super().__init__(schedule)
        self.description = f"Looks at each business date's deadline, in {self.schedule.timezone}"

    @property
    def summary(self) -> str:
        return f"At {self.schedule.deadline:%H:%M}"

    def due_at(self, day: date) -> datetime | None:
        return self.calendar.deadline(day)
