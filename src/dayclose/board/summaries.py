"""What the pages say at a glance."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise

from dayclose.board.wording import duration, number
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.records import Record


@dataclass(frozen=True)
class History:
    pipeline: Pipeline
    days: dict[date, Record]
    fault: str | None = None
    """Why the ledger could not be read."""

    def state_of(self, day: date, due: date | None) -> str | None:
        """None for a date that nobody expects."""
        if day in self.days:
            return self.days[day]["state"]
        expected = self.days and due and self.pipeline.schedule and next(iter(self.days)) < day <= due
        return "not started" if expected and self.pipeline.calendar.is_business_date(day) else None


@dataclass(frozen=True)
class Night:
    history: History
    day: date | None
    state: str
    seconds: float | None
    deadline: str
    is_late: bool
    trouble: str | None

    @property
    def needs_attention(self) -> bool:
        return bool(self.is_late or self.trouble)


def last_night(history: History, now: datetime) -> Night:
    pipeline, days = history.pipeline, history.days
    due = pipeline.calendar.latest_due(now) if pipeline.schedule and not history.fault else None
    day = max(filter(None, [due, *days]), default=None)
    record = days.get(day, {}) if day else {}
    seconds = (
        (now - record["started_at"]).total_seconds() if record.get("state") == "running" else record.get("seconds")
    )

    deadline, is_late = "", False
    if day and record.get("state") != "skipped" and (limit := pipeline.calendar.deadline(day)):
        published = record.get("first_published_at")
        margin = (limit - (published or now)).total_seconds()
        is_late = margin < 0
        verdicts = ("early", "late") if published else ("left", "overdue")
        deadline = f"{duration(abs(margin))} {verdicts[is_late]}"
    return Night(history, day, record.get("state", "not started"), seconds, deadline, is_late, _trouble(history, day))


def _trouble(history: History, last: date | None) -> str | None:
    for day, record in history.days.items():
        if record["run_state"] == "quarantined" or record["stale"]:
            cause = "built on a version that was replaced" if record["stale"] else record["message"]
            cause = cause.rpartition("readers keep what they had. ")[2]
            return cause if day == last else f"{day}: {cause}"
    return history.fault


def weeks_until(last: date) -> list[list[date]]:
    monday = last - timedelta(days=last.weekday(), weeks=52)
    return [[monday + timedelta(weeks=week, days=day) for day in range(7)] for week in range(53)]


def changes_between_versions(report: Record) -> dict[int, list[str]]:
    """By version, how the ledger's record of it differs from that of the version before."""
    runs = {run["run"]: run for run in report["runs"]}
    built = {
        version["version"]: runs[report["versions"][(version["restores"] or version["version"]) - 1]["run"]]
        for version in report["versions"]
    }
    changes = {}
    for old, new in pairwise(report["versions"]):
        before, after = built[old["version"]], built[new["version"]]
        lines = [f"the code: release {before['release']} → {after['release']}"] * (
            before["release"] != after["release"]
        )
        read = {load["source"]: load["read"] for load in before["inputs"]}
        lines += [
            f"the input of {load['source']}" for load in after["inputs"] if load["read"] != read.get(load["source"])
        ]
        lines += [
            f"{table}: {number(old['tables'].get(table))} → {number(new['tables'].get(table))} rows"
            for table in sorted(old["tables"] | new["tables"])
            if old["tables"].get(table) != new["tables"].get(table)
        ]
        changes[new["version"]] = lines
    return changes
