import math
from datetime import date, timedelta
from random import Random

from dayclose.checks.past import MEASURE, Past
from dayclose.spec.calendar import Calendar

CALENDAR = Calendar(None)
WEEK = (1000, 1000, 1000, 1000, 1200, 500, 300)


def on(day):
    return Past({}, day, CALENDAR)


def series(value, until, days=150):
    return {day: value(day) for day in (until - timedelta(days=back) for back in range(days, 0, -1))}


def flagged_days(value, days=150):
    """Each day is published, whatever the check says."""
    history, flagged = {}, []
    for day, rows in series(value, date(2026, 1, 1) + timedelta(days=days), days).items():
        if not on(day).judge_count(rows, history).holds:
            flagged.append(day)
        history[day] = rows
    return flagged


def weekly(day):
    return WEEK[day.weekday()]


def test_a_sundays_volume_is_a_fault_on_a_monday():
    sunday, monday = date(2026, 6, 14), date(2026, 6, 15)
    assert on(sunday).judge_count(300, series(weekly, sunday)).holds
    assert not on(sunday).judge_count(1000, series(weekly, sunday)).holds
    assert not on(monday).judge_count(300, series(weekly, monday)).holds


def test_a_month_end_is_expected_however_it_combines_with_its_weekday():
    for peak in (lambda rows: rows * 3, lambda rows: rows + 2000, lambda rows: 3000):

        def value(day, peak=peak):
            return peak(weekly(day)) if CALENDAR.is_month_end(day) else weekly(day)

        assert flagged_days(value) == []
        sunday = date(2026, 5, 31)
        assert not on(sunday).judge_count(value(sunday) // 2, series(value, sunday)).holds


def test_a_lasting_change_needs_two_waivers():
    change = date(2026, 3, 10)
    for factor in (3, 0.4):
        flagged = flagged_days(lambda day, factor=factor: round(weekly(day) * (factor if day >= change else 1)))
        assert flagged == [change, change + timedelta(days=1)]


def test_a_weekday_that_changes_needs_two_waivers():
    flagged = flagged_days(lambda day: 100 if day.weekday() == 5 and day > date(2026, 3, 10) else weekly(day))
    assert flagged == [date(2026, 3, 14), date(2026, 3, 21)]


def test_a_payday_is_learned_from_two_months():
    assert flagged_days(lambda day: weekly(day) * (2 if day.day == 25 else 1)) == [date(2026, 1, 25), date(2026, 2, 25)]


def test_waived_holidays_do_not_hide_a_later_half_file():
    day = date(2026, 6, 16)
    history = series(lambda day: weekly(day) // (2 if day.day in (3, 20) else 1), day)
    assert not on(day).judge_count(500, history).holds


def test_tiny_and_erratic_tables_are_left_alone():
    chance = Random(3)
    for value in (
        lambda day: chance.randint(0, 8),
        lambda day: sum(chance.random() < 0.15 for _ in range(100)),
        lambda day: round(math.exp(chance.gauss(6, 1))),
        lambda day: chance.choice((0, 0, 500)),
        lambda day: 0,
    ):
        assert flagged_days(value) == []


def test_a_measure_may_be_negative_or_cross_zero():
    day, chance = date(2026, 6, 16), Random(4)
    losses = series(lambda day: chance.gauss(-5000, 100), day)
    assert on(day).judge_measure("it", -5100, losses, MEASURE).holds
    assert not on(day).judge_measure("it", 5000, losses, MEASURE).holds
    net = series(lambda day: chance.gauss(0, 100), day)
    assert on(day).judge_measure("it", -250, net, MEASURE).holds
    assert not on(day).judge_measure("it", 100_000, net, MEASURE).holds


def test_a_monthly_pipeline_compares_month_ends_with_each_other():
    ends = [date(2026, month, 1) - timedelta(days=1) for month in range(1, 11)]
    history = dict.fromkeys(ends[:-1], 1000)
    assert on(ends[-1]).judge_count(1000, history).holds
    assert not on(ends[-1]).judge_count(500, history).holds


def test_a_column_may_be_empty_at_weekends_and_a_sparse_one_can_still_go_null():
    sunday, monday = date(2026, 6, 14), date(2026, 6, 15)
    history = series(lambda day: [5000 if day.weekday() > 4 else 4850, 5000], sunday)
    assert on(sunday).judge_share("are null", 5000, 5000, history).holds
    assert on(monday).judge_share("are null", 4870, 5000, history).holds
    assert not on(monday).judge_share("are null", 5000, 5000, history).holds


def test_a_feed_is_frozen_only_on_days_when_it_always_moves():
    sunday, tuesday = date(2026, 6, 14), date(2026, 6, 16)
    rests_at_weekends = series(lambda day: str(day - timedelta(days=max(day.weekday() - 4, 0))), sunday)
    assert on(sunday).judge_fingerprint("2026-06-12", rests_at_weekends).holds
    assert not on(tuesday).judge_fingerprint("2026-06-12", rests_at_weekends).holds
    changes_monthly = series(lambda day: f"{day:%m}", tuesday)
    assert on(tuesday).judge_fingerprint("06", changes_monthly).holds
    seldom_rests = series(lambda day: str(day.replace(day=min(day.day, 30))), tuesday)
    assert on(tuesday).judge_fingerprint("2026-06-15", seldom_rests).holds


def test_a_list_of_names_takes_longer_than_rates_to_count_as_always_changing():
    day = date(2026, 6, 16)
    assert not on(day).judge_fingerprint("2026-06-15", series(str, day, 30)).holds
    assert on(day).judge_fingerprint("2026-06-15", series(str, day, 30), has_amounts=False).holds
    assert not on(day).judge_fingerprint("2026-06-15", series(str, day, 100), has_amounts=False).holds
