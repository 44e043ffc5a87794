"""What a number should be on a date, going by its earlier dates: their level, weekdays, month ends and noise."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median, pstdev
from typing import NamedTuple

DATES_REMEMBERED = 200
"""Six month ends of a daily pipeline."""
FEWEST_DATES = 7
_RHYTHM_DATES = 91
_LEVEL_DATES = 14
_DEVIATIONS = 3.6
# Nothing is known of a first month end, except that it is no hundred times an ordinary day, nor a fifth of one.
_FIRST_MONTH_END = (-math.log(5), math.log(100))


class NoFooting(Exception):
    """The earlier dates cannot say what to expect. Its text says why."""


class DayKind(NamedTuple):
    weekday: int
    is_month_end: bool


class Point(NamedTuple):
    kind: DayKind
    value: float


@dataclass(frozen=True, kw_only=True)
class Caution:
    narrowest: float
    """Within this factor of the usual value, nothing is a fault, however steady the past."""
    widest: float = math.inf
    """A range wider than this factor says nothing."""
    knee: float | None = None
    """Below this size, differences count rather than ratios. By default it follows from the values."""
    bursts: int = 1
    """The side, 1 or -1, on which a leap that was published twice lately counts as part of the rhythm."""


class Range(NamedTuple):
    low: float
    usual: float
    high: float


def expected_range(history: Sequence[Point], today: DayKind, caution: Caution) -> Range:
    """`history` is oldest first."""
    if len(history) < FEWEST_DATES:
        raise NoFooting(f"it takes {FEWEST_DATES} earlier dates to judge, and there are {len(history)}")
    # asinh is a logarithm that also takes zero and negative numbers.
    knee = caution.knee or _knee([point.value for point in history])
    scaled = [Point(kind, math.asinh(value / knee)) for kind, value in history]
    if all(point.kind.is_month_end for point in history):  # a monthly pipeline has neither rhythm
        today = DayKind(0, False)
        scaled = [Point(today, point.value) for point in scaled]
    low, usual, high = _Rhythm(scaled, today, caution).expected()
    return Range(*(knee * math.sinh(max(-700, min(edge, 700))) for edge in (low, usual, high)))


def _knee(values: Sequence[float]) -> float:
    size = fmean(map(abs, values)) or 1
    return min(values) / 100 if min(values) > 0 else size


class _Rhythm:
    """A level times a factor for each weekday. All values here are logarithms, so factors add."""

    def __init__(self, history: Sequence[Point], today: DayKind, caution: Caution) -> None:
        self.history, self.today, self.caution = history, today, caution
        self.ordinary = [point for point in history if not point.kind.is_month_end][-_RHYTHM_DATES:]
        self.by_weekday = _by_weekday(self.ordinary)
        if today.weekday not in self.by_weekday or len(self.ordinary) < FEWEST_DATES - 1:
            raise NoFooting("too few earlier dates fall on this weekday")
        self.weekday_effect, self.residuals = _fit_weekdays(self.ordinary)

    def expected(self) -> Range:
        noise = self._noise()
        width = max(noise, math.log(self.caution.narrowest))
        if width > math.log(self.caution.widest):
            raise NoFooting("the earlier dates are too erratic")
        level = self._level(self.ordinary)
        usual = level + self.weekday_effect[self.today.weekday]
        shifts = self._accepted_shifts(level, width)
        low, high = usual + min(shifts) - width, usual + max(shifts) + width
        if not self.today.is_month_end:
            return Range(low, usual, high)
        below, lift, above = self._month_end_lift(noise)
        return Range(low + below, usual + lift, high + above)

    def _level(self, points: Sequence[Point]) -> float:
        return median(value - self.weekday_effect.get(kind.weekday, 0) for kind, value in points[-_LEVEL_DATES:])

    def _noise(self) -> float:
        """How far chance carries a good day. It comes from week-on-week changes, which no fitting has flattered."""
        changes = {weekday: _changes(values) for weekday, values in self.by_weekday.items()}
        pooled = [change for weekly in changes.values() for change in weekly]
        if len(pooled) < FEWEST_DATES:  # day-on-day changes include the rhythm, so they err on the wide side
            pooled = _changes(point.value for point in self.ordinary)
        deviation = _deviation(pooled)
        if len(own := changes[self.today.weekday]) >= 3:  # a quiet weekday is often a noisier one
            deviation = max(deviation, 0.75 * _deviation(own))
        return _DEVIATIONS * (1 + 6 / len(pooled)) * deviation

    def _accepted_shifts(self, level: float, width: float) -> list[float]:
        """What people have published twice is no fault the third time."""
        shifts = [0.0]
        latest = [value - self.weekday_effect[kind.weekday] - level for kind, value in self.ordinary[-2:]]
        same_weekday = [
            residual
            for point, residual in zip(self.ordinary, self.residuals, strict=True)
            if point.kind.weekday == self.today.weekday
        ]
        leaps = sorted(self.residuals, key=lambda residual: residual * self.caution.bursts)
        for twice in (latest, same_weekday[-2:], leaps[-2:]):
            if len(twice) == 2 and twice[0] * twice[1] > 0 and min(map(abs, twice)) > 0.7 * width:
                shifts.append(min(twice, key=abs))
        return shifts

    def _month_end_lift(self, noise: float) -> Range:
        """A month end may multiply its weekday, add to it or ignore it. The readings that fit the past all count."""
        today = self.weekday_effect[self.today.weekday]
        readings: dict[str, list[float]] = defaultdict(list)
        for index, (kind, value) in enumerate(self.history):
            near = self.history[max(0, index - FEWEST_DATES) : index + FEWEST_DATES + 1] if kind.is_month_end else []
            around = [point for point in near if not point.kind.is_month_end]
            if around and kind.weekday in self.weekday_effect:
                peak, weekday = value - self._level(around), self.weekday_effect[kind.weekday]
                readings["multiplies"].append(peak - weekday)
                readings["ignores"].append(peak - today)
                added = math.exp(peak) - math.exp(weekday) + math.exp(today)
                readings["adds"].append(math.log(added) - today if added > 0 else peak - weekday)
        if not readings:
            return Range(_FIRST_MONTH_END[0], 0, _FIRST_MONTH_END[1])
        ranked = sorted(readings.values(), key=pstdev)
        spread = pstdev(ranked[0])
        lifts = [median(lifts) for lifts in ranked if pstdev(lifts) <= 1.5 * spread + noise / 8]
        doubt = max(2 * spread - noise / 2, 0) + noise / (4 * len(ranked[0]))
        return Range(min(lifts) - doubt, lifts[0], max(lifts) + doubt)


def _by_weekday(points: Iterable[Point]) -> dict[int, list[float]]:
    values = defaultdict(list)
    for kind, value in points:
        values[kind.weekday].append(value)
    return dict(values)


def _fit_weekdays(points: Sequence[Point]) -> tuple[dict[int, float], list[float]]:
    """Each weekday's effect, and what is left of each point. Taking out each week's level keeps growth out of both."""
    rough = {weekday: median(values) for weekday, values in _by_weekday(points).items()}
    levelled = []
    for end in range(len(points) % 7 or 7, len(points) + 1, 7):
        week = points[max(0, end - 7) : max(end, 7)]
        level = median(value - rough[kind.weekday] for kind, value in week)
        levelled += [Point(kind, value - level) for kind, value in points[max(0, end - 7) : end]]
    effects = {weekday: median(values) for weekday, values in _by_weekday(levelled).items()}
    residuals = [value - effects[kind.weekday] for kind, value in levelled]
    middle = median(effects.values())
    return {weekday: effect - middle for weekday, effect in effects.items()}, residuals


def _changes(values: Iterable[float]) -> list[float]:
    return [abs(later - earlier) for earlier, later in pairwise(values)]


def _deviation(changes: Sequence[float]) -> float:
    """One day's standard deviation. Large changes are capped, so a few odd days do not blunt the check."""
    cap = 3 * sorted(changes)[len(changes) * 2 // 3]
    return fmean(min(change, cap) for change in changes) * math.sqrt(math.pi) / 2
