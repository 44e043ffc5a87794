"""The ledger's publications, and the state of each date."""

from dataclasses import dataclass
from datetime import date

from dayclose.plan.order import blocking_date
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database, fetch, scalar
from dayclose.warehouse.runs import Run


@dataclass(frozen=True)
class Publication:
    id: int
    business_date: date
    run: int
    gate: int | None
    origin: int
    """The publication that first had these rows: itself, unless it is a rollback."""
    ordered: bool
    parent: int | None
    waived: bool
    pruned: bool
    objects: str | None


_PUBLICATIONS = """
    select id, business_date, run, gate, coalesce(restores, id) as origin, ordered, parent, waived,
        exists (select from dayclose.prunings where publication = id) as pruned, objects
    from dayclose.publications where pipeline = %s"""


def publications_of(db: Database, pipeline: str, day: date) -> list[Publication]:
    """The date's versions, oldest first."""
    return fetch(db, Publication, f"{_PUBLICATIONS} and business_date = %s order by id", pipeline, day)


def publication_before(
    db: Database, pipeline: str, day: date = date.max, *, as_of: int | None = None
) -> Publication | None:
    query = f"""{_PUBLICATIONS} and business_date < %s and id <= coalesce(%s, id)
        order by business_date desc, id desc limit 1"""
    return next(iter(fetch(db, Publication, query, pipeline, day, as_of)), None)


def last_change_before(db: Database, pipeline: str, day: date = date.max) -> int | None:
    query = "select max(id) from dayclose.publications where pipeline = %s and business_date < %s"
    return scalar(db, query, pipeline, day)


def adoption_date(db: Database, pipeline: str) -> date | None:
    query = "select max(business_date) from dayclose.publications where pipeline = %s and gate is null"
    return scalar(db, query, pipeline)


def window_start(db: Database, pipeline: str, day: date, count: float) -> date:
    """The first of `count` dates before `day`. Only published dates count, so a holiday or a skip shortens nothing."""
    if count == 0:
        return day
    query = """select distinct business_date from dayclose.publications
        where pipeline = %s and business_date < %s order by business_date desc offset %s limit 1"""
    return scalar(db, query, pipeline, day, int(min(count, 1e9)) - 1) or date.min


def states_of(db: Database, pipeline: str) -> dict[date, str]:
    query = "select business_date, state from dayclose.dates where pipeline = %s order by business_date"
    return dict(db.execute(query, [pipeline]).fetchall())


def open_earlier_date(db: Database, pipeline: Pipeline, day: date) -> date | None:
    """The date that must be published, skipped or rebuilt before `day` can read the past."""
    return blocking_date(states_of(db, pipeline.name), day, pipeline.calendar if pipeline.schedule else None)


def record_publication(
    db: Database,
    run: Run,
    *,
    gate: int | None,
    ordered: bool,
    parent: int | None,
    waived: bool,
    objects: str | None,
    restores: int | None = None,
) -> int:
    return scalar(
        db,
        """insert into dayclose.publications
            (pipeline, business_date, run, gate, restores, ordered, parent, waived, objects)
        values (%s, %s, %s, %s, %s, %s, %s, %s, %s) returning id""",
        *(run.pipeline, run.business_date, run.id, gate, restores, ordered, parent, waived, objects),
    )
