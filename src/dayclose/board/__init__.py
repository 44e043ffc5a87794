"""The board's pages. Each is one HTML file that loads nothing else."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined

from dayclose.board import charts, summaries, wording
from dayclose.board.summaries import History
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.records import Record

DAYS_SHOWN = 35
LogLink = Callable[[Record, str], str | None]

_templates = Environment(
    loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.filters |= {"duration": wording.duration, "number": wording.number, "values": wording.values}
_templates.globals |= {"marks": wording.MARKS, "states": wording.STATES, "plot": charts.plot}


def _render(template: str, pipeline: Pipeline | None, **context: Any) -> str:
    zone = ZoneInfo(pipeline.schedule.timezone if pipeline and pipeline.schedule else "UTC")

    def clock(moment: datetime) -> str:
        return f"{moment.astimezone(zone):%Y-%m-%d %H:%M:%S}"

    return _templates.get_template(template).render(pipeline=pipeline, zone=zone, clock=clock, **context)


def overview_page(histories: list[History], now: datetime, root: str, until: date | None = None) -> str:
    nights = [summaries.last_night(history, now) for history in histories]
    newest = max((night.day for night in nights if night.day), default=now.date())
    last = until or newest
    days = [last - timedelta(days=back) for back in reversed(range(DAYS_SHOWN))]
    later = last + timedelta(days=DAYS_SHOWN) if last < newest else None
    earlier = days[0] - timedelta(days=1)
    return _render("overview.html", None, nights=nights, days=days, earlier=earlier, later=later, root=root)


def pipeline_page(history: History, now: datetime, root: str) -> str:
    night = summaries.last_night(history, now)
    weeks = summaries.weeks_until(night.day or now.date())
    return _render("pipeline.html", history.pipeline, history=history, night=night, weeks=weeks, root=root)


def date_page(pipeline: Pipeline, report: Record, root: str | None = None, log_link: LogLink | None = None) -> str:
    """With no `root` the page stands alone, and has no links."""
    return _render(
        "date.html",
        pipeline,
        report=report,
        root=root,
        log_link=log_link or (lambda run, phase: None),
        timeline=charts.timeline,
        changes=summaries.changes_between_versions(report),
    )
