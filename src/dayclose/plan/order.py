"""Which earlier date keeps a close from starting."""

from collections.abc import Mapping
from datetime import date, timedelta

from dayclose.spec.calendar import Calendar

PUBLISHED = ("published", "waived", "stale")


def blocking_date(states: Mapping[date, str], day: date, calendar: Calendar | None) -> date | None:
    """The earliest date to settle before `day` can build on the past, given the states of the dates begun so far."""
    earlier = {begun: state for begun, state in sorted(states.items()) if begun < day}
    if not earlier:
        return None
    published = [begun for begun, state in earlier.items() if state in PUBLISHED]
    if published and earlier[published[-1]] == "stale":
        return next(begun for begun in published if earlier[begun] == "stale")
    due = list(earlier)
    if calendar:
        since = published[-1] if published else due[0]
        days = (since + timedelta(days=offset) for offset in range((day - since).days))
        due = [between for between in days if between in earlier or calendar.is_business_date(between)]
    return next((each for each in due if earlier.get(each) not in (*PUBLISHED, "skipped")), None)


def date_to_wait_for(states: Mapping[date, str], day: date, calendar: Calendar) -> date | None:
    """The date that another pipeline, with these states and this calendar, must settle before it is read for `day`."""
    if not any(state in PUBLISHED for state in states.values()):
        return None
    last = min(day, calendar.schedule.end or day) if calendar.schedule else day
    due = last if last in states else calendar.previous(last + timedelta(days=1))
    if due < min(states):
        return None
    return due if states.get(due) not in ("published", "waived", "skipped") else None
