"""Judges today's measurements against those that the ledger has for earlier published dates."""

import math
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from dayclose.checks.finding import Finding, recorded_only
from dayclose.checks.rhythm import Caution, DayKind, NoFooting, Point, Range, expected_range
from dayclose.spec.calendar import Calendar
from dayclose.spec.gate import Tolerance

_COUNT = Caution(narrowest=4 / 3, widest=8, knee=10)
_SHARE = Caution(narrowest=1.1, knee=0.002, bursts=-1)
MEASURE = Caution(narrowest=1.25, widest=100)
MAGNITUDE = Caution(narrowest=3, widest=300)
_FEWEST_ROWS = 10
_SURPRISE = 9  # chance gives a share this far off less than once in e**9, or 8,000, dates


def _spell(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{round(number, 12) + 0:.3g}"


class Past:
    """The earlier dates of one close. A series is one entry of the `values` that a check records."""

    def __init__(self, measurements: Mapping[str, Mapping[date, Any]], day: date, calendar: Calendar) -> None:
        self._measurements = measurements
        self._day = day
        self._kind = cache(lambda day: DayKind(day.weekday(), calendar.is_month_end(day)))

    def series(self, check: str, entry: str) -> dict[date, Any]:
        recorded = self._measurements.get(check, {})
        return {day: values[entry] for day, values in recorded.items() if values.get(entry) is not None}

    def judge_count(self, rows: int, earlier: Mapping[date, int], tolerance: Tolerance | None = None) -> Finding:
        seen = f"{rows:,} rows"
        try:
            expected = self._range(earlier, _COUNT, tolerance)
            if expected.usual < _FEWEST_ROWS and not tolerance:
                raise NoFooting(f"it usually has fewer than {_FEWEST_ROWS}")
        except NoFooting as reason:
            return recorded_only(seen, reason)
        return self._within(
            seen, rows, Range(max(math.ceil(expected.low), 0), round(expected.usual), int(expected.high))
        )

    def judge_measure(
        self, what: str, value: float, earlier: Mapping[date, Any], caution: Caution, tolerance: Tolerance | None = None
    ) -> Finding:
        seen = f"{what} is {_spell(value)}"
        try:
            return self._within(seen, value, self._range(earlier, caution, tolerance))
        except NoFooting as reason:
            return recorded_only(seen, reason)

    def judge_share(
        self, what: str, bad: int, rows: int, earlier: Mapping[date, list[int]], tolerance: Tolerance | None = None
    ) -> Finding:
        """Whether too many of the rows are `what`. Fewer than usual is never a fault."""
        seen = f"{bad:,} of {rows:,} rows {what}"
        if not bad:
            return Finding(True, seen)
        # The good share is what is modelled, so that a sparse column that empties still falls a long way.
        shares = {day: 1 - part / whole for day, (part, whole) in earlier.items() if whole}
        try:
            expected = self._range(shares, _SHARE)
        except NoFooting as reason:
            return recorded_only(seen, reason)
        usual = min(max(1 - expected.usual, 0), 1)
        limit = usual + float(tolerance.around(Decimal(1))) if tolerance else 1 - expected.low
        if limit >= 1 and not tolerance:
            return recorded_only(seen, "the earlier dates make no share too high")
        holds = bad / rows <= limit + 1e-9
        earlier_rows = sum(whole for _, whole in earlier.values())
        if not holds and not tolerance and _surprise(bad, rows, usual, earlier_rows) < _SURPRISE:
            return recorded_only(seen, "so few rows could be chance")
        message = f"{seen}; {self._such_a_day} usually has {usual:.1%}, and at most {min(limit, 1):.1%}"
        return Finding(holds, message, {"usual": usual, "high": limit})

    def judge_fingerprint(self, fingerprint: str, earlier: Mapping[date, str], *, has_amounts: bool = True) -> Finding:
        # Rates and balances are expected to move. A list of names must show for longer that it never rests.
        fewest_changes = 10 if has_amounts else 90
        first_seen: dict[str, date] = {}
        repeats = defaultdict(list)
        for day, each in earlier.items():
            if first_seen:
                repeats[day.weekday()].append(each in first_seen)
            first_seen.setdefault(each, day)
        if fingerprint not in first_seen:
            return Finding(True, "the rows differ from those of every earlier date")
        seen = f"dates and ids aside, the rows are those of {first_seen[fingerprint]}"
        # A feed may rest at weekends and still be expected to move on the other days.
        moving = {weekday: flags for weekday, flags in repeats.items() if sum(flags) < len(flags) / 2}
        flags = [flag for each in moving.values() for flag in each]
        if self._day.weekday() not in moving or len(flags) < fewest_changes or sum(flags) > len(flags) / 100:
            return recorded_only(seen, "the earlier dates do not show that it always changes")
        return Finding(False, f"{seen}, though it changed on {flags.count(False)} of {len(flags)} such dates")

    @property
    def _such_a_day(self) -> str:
        return "a month end" if self._kind(self._day).is_month_end else f"a {self._day:%A}"

    def _range(self, earlier: Mapping[date, Any], caution: Caution, tolerance: Tolerance | None = None) -> Range:
        history = [Point(self._kind(day), float(value)) for day, value in earlier.items()]
        today = self._kind(self._day)
        if not tolerance:
            return expected_range(history, today, caution)
        if today.is_month_end and not any(point.kind.is_month_end for point in history):
            raise NoFooting("this is its first month end")
        usual = expected_range(history, today, Caution(narrowest=caution.narrowest, knee=caution.knee)).usual
        usual = float(f"{usual:.12g}")  # so that a constant is exactly itself again
        allowed = float(tolerance.around(Decimal(usual)))
        return Range(usual - allowed, usual, usual + allowed)

    def _within(self, seen: str, value: float, expected: Range) -> Finding:
        low, usual, high = map(_spell, expected)
        return Finding(
            expected.low <= float(f"{value:.12g}") <= expected.high,
            f"{seen}; {self._such_a_day} usually has {usual}, between {low} and {high}",
            expected._asdict(),
        )


def _surprise(bad: int, rows: int, usual: float, earlier_rows: int) -> float:
    """Minus the logarithm of Chernoff's bound on seeing so many. What was never seen is rare, not impossible."""
    chance = (usual * earlier_rows + 1) / (earlier_rows + 2)
    outcomes = ((bad, chance), (rows - bad, 1 - chance))
    return sum(count * math.log(count / rows / odds) for count, odds in outcomes if count)
