"""The geometry of the board's plots and timelines, in per cent of their size."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from dayclose.warehouse.records import Record


@dataclass(frozen=True)
class Plot:
    points: list[tuple[float, float]]
    highest: float
    first: date
    last: date


@dataclass(frozen=True)
class Bar:
    name: str
    status: str
    left: float
    width: float
    seconds: float
    critical: bool


def plot(days: Mapping[date, Record], measure: str) -> Plot | None:
    values = {day: record[measure] for day, record in days.items() if record[measure] is not None}
    if not values:
        return None
    first, last, highest = min(values), max(values), max(values.values())
    span = (last - first).days
    points = [
        (round(100 * (day - first).days / span if span else 50, 2), round(100 - 100 * value / (highest or 1), 2))
        for day, value in values.items()
    ]
    return Plot(points, highest, first, last)


def timeline(run: Record) -> tuple[list[Bar], list[Bar]]:
    """A bar for each try of a phase, and on a scale of their own, one for each model that ran."""
    phases: list[tuple[str, str, datetime, datetime, bool]] = []
    newest: dict[str, int] = {}
    for event in run["events"]:
        phase, at = event["phase"], event["at"]
        if event["status"] == "started":
            newest[phase] = len(phases)
            phases.append((phase, "running" if run["state"] in ("running", "waiting") else "failed", at, at, False))
        elif event["status"] != "late" and phase in newest:
            phases[newest[phase]] = (phase, event["status"], phases[newest[phase]][2], at, False)
    ran = (model for model in run["models"] if not model["reused"] and model["status"] != "skipped")
    models = [(each["name"], each["status"], each["started_at"], each["finished_at"], each["critical"]) for each in ran]
    return _bars(phases), _bars(models)


def _bars(spans: list[tuple[str, str, datetime, datetime, bool]]) -> list[Bar]:
    if not spans:
        return []
    origin = min(span[2] for span in spans)
    total = (max(span[3] for span in spans) - origin).total_seconds() or 1
    bars = []
    for name, status, start, end, critical in sorted(spans, key=lambda span: span[2]):
        offset, seconds = (start - origin).total_seconds(), (end - start).total_seconds()
        bars.append(
            Bar(name, status, round(100 * offset / total, 2), round(100 * seconds / total, 2), seconds, critical)
        )
    return bars
