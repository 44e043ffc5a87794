"""Which dates a pipeline closes, and when."""

from collections.abc import Container, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

from dayclose.errors import ConfigError
from dayclose.spec.schedule import EVERY_DAY, WEEKDAYS, Schedule

_DAY = timedelta(days=1)
_LONGEST_GAP = 366 * 8  # between two 29ths of February
_MONTHS_IN = {"month_ends": 1, "quarter_ends": 3, "year_ends": 12}


class Calendar:
    def __init__(self, schedule: Schedule | None) -> None:
        self.schedule = schedule
        self._rules = schedule or Schedule()
        self._lag = _DAY if self._rules.closes == "previous_day" else timedelta()
        minute, hour, self._cron_days = (self._rules.cron or f"0 0 {EVERY_DAY}").split(maxsplit=2)
        self._start_time = time(int(hour), int(minute))

    def is_business_date(self, day: date) -> bool:
        return (self._rules.start or day) <= day <= (self._rules.end or day) and self._recurs_on(day)

    def previous(self, day: date) -> date:
        """The business date before `day`, as if the schedule had no start."""
        return self._nearest(day, -_DAY)

    def following(self, day: date) -> date:
        """The business date after `day`, as if the schedule had no end."""
        return self._nearest(day, _DAY)

    def is_month_end(self, day: date) -> bool:
        """Whether no later business date falls in the month of `day`."""
        return self.following(day).replace(day=1) != day.replace(day=1)

    def between(self, first: date, last: date) -> Iterator[date]:
        days = (first + _DAY * offset for offset in range((last - first).days + 1))
        return filter(self.is_business_date, days)

    def starts_at(self, day: date) -> datetime:
        """When the close of `day` is due to start. With no cron, the midnight from which it may."""
        return self._local(day + self._lag, self._start_time)

    def deadline(self, day: date) -> datetime | None:
        """When `day` must be published: the first time after its start that the clock shows the deadline."""
        if (clock := self._rules.deadline) is None:
            return None
        return self._local(day + self._lag + (_DAY if clock <= self._start_time else timedelta()), clock)

    def end_of(self, day: date) -> datetime:
        """The last moment of a date, in the schedule's time zone."""
        return self._local(day + _DAY, time()) - timedelta(microseconds=1)

    def latest_due(self, now: datetime) -> date | None:
        """The latest business date whose close should have started by `now`."""
        day = now.astimezone(ZoneInfo(self._rules.timezone)).date() - self._lag
        if self.starts_at(day) > now:
            day -= _DAY
        day = self.previous(min(day, self._rules.end or day) + _DAY)
        return day if self.is_business_date(day) else None

    def latest_overdue(self, now: datetime) -> date | None:
        """The latest business date whose deadline has passed by `now`."""
        day = self.latest_due(now)
        if day is None or (deadline := self.deadline(day)) is None:
            return None
        day = day if deadline <= now else self.previous(day)
        return day if self.is_business_date(day) else None

    def _local(self, day: date, clock: time) -> datetime:
        # A time that daylight saving skips comes an hour later. One that it repeats counts the first time.
        return datetime.combine(day, clock, ZoneInfo(self._rules.timezone)).astimezone(UTC)

    def _nearest(self, day: date, step: timedelta) -> date:
        for distance in range(1, _LONGEST_GAP):
            if self._recurs_on(day + step * distance):
                return day + step * distance
        raise ConfigError(f"the schedule has no business date within 8 years of {day}; check its cron and calendar")

    def _recurs_on(self, day: date) -> bool:
        if not self._is_worked(day):
            return False
        if not self._rules.only:
            return True
        later = day + _DAY
        while self._period(later) == self._period(day):
            if self._is_worked(later):
                return False
            later += _DAY
        return True

    def _period(self, day: date) -> tuple[int, int]:
        if self._rules.only == "week_ends":
            return day.isocalendar()[:2]
        return day.year, (day.month - 1) // _MONTHS_IN[self._rules.only or ""]

    def _is_worked(self, day: date) -> bool:
        fires = day + self._lag
        if self._cron_days != EVERY_DAY and fires not in _cron_dates(self._cron_days, fires.year):
            return False
        calendar = self._rules.calendar
        if calendar is None or day in calendar.open:
            return True
        return WEEKDAYS[day.weekday()] in calendar.days and day not in calendar.holidays and day not in self._holidays

    @cached_property
    def _holidays(self) -> Container[date]:
        if not (self._rules.calendar and self._rules.calendar.country):
            return ()
        import holidays

        country, _, region = self._rules.calendar.country.partition("-")
        return holidays.country_holidays(country, region or None)


@lru_cache(maxsize=256)
def _cron_dates(days: str, year: int) -> frozenset[date]:
    from croniter import croniter_range

    return frozenset(at.date() for at in croniter_range(datetime(year, 1, 1), datetime(year, 12, 31), f"0 0 {days}"))
