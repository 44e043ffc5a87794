from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from airflow.timetables.base import DataInterval, TimeRestriction

from dayclose.airflow.close import business_date
from dayclose.airflow.timetable import BusinessDates, Deadlines, date_of_logical
from dayclose.errors import ConfigError
from dayclose.spec.calendar import Calendar
from dayclose.spec.loader import load_pipeline
from dayclose.spec.schedule import Schedule

ZONES = ["UTC", "Asia/Ho_Chi_Minh", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"]
SAIGON = {"cron": "0 1 * * *", "timezone": "Asia/Ho_Chi_Minh", "deadline": "06:00"}


def at(text):
    return datetime.fromisoformat(text).astimezone(UTC)


def day_of(run):
    return date_of_logical(run.logical_date)


def backfill(timetable, first, last):
    runs, run = [], None
    while run := timetable.next_dagrun_info(
        last_automated_data_interval=run and run.data_interval, restriction=TimeRestriction(at(first), at(last), True)
    ):
        runs.append(run)
    return runs


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize("closes", ["previous_day", "same_day"])
@pytest.mark.parametrize("cron", ["@daily", "30 1 * * *", "30 2 * * *"])
def test_a_year_has_one_run_a_day_whatever_the_clocks_do(zone, closes, cron):
    timetable = BusinessDates(Schedule(cron=cron, timezone=zone, closes=closes))
    run = timetable.next_scheduled(None, at("2026-01-01T12:00Z"))
    for _ in range(366):
        before, run = run, timetable.next_scheduled(run.data_interval, run.run_after)
        assert day_of(run) - day_of(before) == timedelta(days=1)
        assert (run.run_after.astimezone(ZoneInfo(zone)).date() - day_of(run)).days == (closes == "previous_day")
        assert run.logical_date <= run.run_after


def test_a_new_deployment_waits_for_tonight():
    run = BusinessDates(Schedule(**SAIGON, start="2020-01-01")).next_scheduled(None, at("2026-01-16T09:00+07:00"))
    assert (day_of(run), run.run_after) == (date(2026, 1, 16), at("2026-01-17T01:00+07:00"))


def test_an_outage_is_made_up_but_a_long_pause_or_a_backfill_is_not():
    timetable = BusinessDates(Schedule(**SAIGON))
    last = timetable.next_scheduled(None, at("2026-01-10T09:00+07:00")).data_interval
    assert day_of(timetable.next_scheduled(last, at("2026-01-14T09:00+07:00"))) == date(2026, 1, 11)
    assert day_of(timetable.next_scheduled(last, at("2026-02-14T09:00+07:00"))) == date(2026, 2, 14)
    backfilled = DataInterval.exact(last.start)
    assert day_of(timetable.next_scheduled(backfilled, at("2026-01-14T09:00+07:00"))) == date(2026, 1, 14)


def test_runs_keep_within_start_and_end():
    timetable = BusinessDates(Schedule(**SAIGON, start="2026-03-01", end="2026-03-01"))
    only = timetable.next_scheduled(None, at("2026-01-01T00:00Z"))
    assert day_of(only) == date(2026, 3, 1)
    assert timetable.next_scheduled(only.data_interval, only.run_after) is None


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("2026-01-01T00:00Z", "2026-01-14T00:00Z"),
        ("2026-01-01T00:00Z", "2026-01-14T23:59:59Z"),
        ("2026-01-01T00:00+07:00", "2026-01-14T00:00+07:00"),
    ],
)
@pytest.mark.parametrize("schedule", [SAIGON, {"after": ["orders"], "timezone": "Asia/Ho_Chi_Minh"}])
def test_a_backfill_takes_business_dates(schedule, first, last):
    runs = backfill(BusinessDates(Schedule(**schedule)), first, last)
    assert [day_of(run) for run in runs] == [date(2026, 1, day) for day in range(1, 15)]


def test_the_deadline_of_an_evening_close_is_next_morning():
    schedule = Schedule(cron="0 22 * * 1-5", closes="same_day", deadline="06:00", timezone="Europe/Berlin")
    run = Deadlines.deserialize(Deadlines(schedule).serialize()).next_scheduled(None, at("2026-03-27T12:00+01:00"))
    assert (day_of(run), run.run_after) == (date(2026, 3, 27), at("2026-03-28T06:00+01:00"))
    calendar = Calendar(schedule)
    assert calendar.latest_overdue(at("2026-03-28T05:59+01:00")) == date(2026, 3, 26)
    assert calendar.latest_overdue(at("2026-03-30T23:00+02:00")) == date(2026, 3, 27)


def test_holidays_and_weekends_are_closed(add_pipeline):
    working = {"country": "VN", "holidays": ["2026-04-29"], "open": ["2026-05-09"]}
    pipeline = load_pipeline(add_pipeline("bank", schedule={**SAIGON, "calendar": working}))

    days = pipeline.calendar.between(date(2026, 4, 28), date(2026, 5, 10))

    assert [day.day for day in days] == [28, 4, 5, 6, 7, 8, 9]  # 30 April and 1 May are public holidays
    assert pipeline.vars_for(date(2026, 4, 28))["is_month_end"]
    assert pipeline.vars_for(date(2026, 5, 4))["previous_business_date"] == "2026-04-28"


def test_a_follower_can_close_month_ends_only():
    calendar = Calendar(Schedule(after=["orders"], only="month_ends", calendar={}))
    days = list(calendar.between(date(2026, 1, 1), date(2026, 3, 31)))
    assert days == [date(2026, 1, 30), date(2026, 2, 27), date(2026, 3, 31)]


@pytest.mark.parametrize(
    ("run_type", "logical", "conf", "expected"),
    [
        ("scheduled", "2026-01-15T00:00Z", {}, 15),
        ("backfill", "2026-01-15T00:00Z", {"date": "2026-01-01"}, 15),
        ("manual", "2026-01-20T10:31+07:00", {"date": "2026-01-03"}, 3),
        ("manual", "2026-01-15T00:00Z", {}, 15),
        ("manual", "2026-01-15T00:00+07:00", {}, 15),
        ("manual", "2026-01-20T02:31+07:00", {"date": None}, 19),
        ("manual", None, None, 19),
    ],
)
def test_each_kind_of_run_finds_its_date(add_pipeline, run_type, logical, conf, expected):
    now = at("2026-01-20T02:31+07:00")  # still the 19th in UTC
    run = SimpleNamespace(run_type=run_type, logical_date=logical and at(logical), conf=conf, run_after=now)
    assert business_date(load_pipeline(add_pipeline("bank", schedule=SAIGON)), run) == date(2026, 1, expected)


@pytest.mark.parametrize(
    ("schedule", "cause"),
    [
        ({"cron": "@hourly"}, "more than once a day"),
        ({"cron": "0,30 1 * * *"}, "more than once a day"),
        ({"cron": "0 25 * * *"}, "an hour"),
        ({"cron": "0 1 31 2 *"}, "no day that exists"),
        ({"cron": "nightly"}, "five cron fields"),
        ({"cron": "@daily", "after": ["orders"]}, "keep one"),
        ({"timezone": "Hanoi"}, "not a time zone"),
        ({"deadline": 360}, "in quotes"),
        ({"start": 20260115}, "not a date"),
        ({"start": "2026-02-01", "end": "2026-01-01"}, "before it starts"),
        ({"calendar": {"country": "Atlantis"}}, "no holidays are known"),
    ],
)
def test_a_wrong_schedule_is_refused_with_its_cause(add_pipeline, schedule, cause):
    with pytest.raises(ConfigError, match=f"schedule.*{cause}"):
        load_pipeline(add_pipeline("bank", schedule=schedule))
