"""What the metrics exporter reads from the ledger."""

from dataclasses import dataclass
from datetime import date, datetime

from dayclose.warehouse.database import Database, fetch, scalar


@dataclass(frozen=True)
class LatestPublication:
    id: int
    business_date: date
    at: datetime
    seconds: float
    """From the start of its run, waiting included."""


def latest_publication(db: Database, pipeline: str) -> LatestPublication | None:
    query = """select p.id, p.business_date, p.at, extract(epoch from p.at - runs.started_at)::float8 as seconds
        from dayclose.publications p join dayclose.runs on runs.id = p.run
        where p.pipeline = %s order by p.business_date desc, p.id desc limit 1"""
    return next(iter(fetch(db, LatestPublication, query, pipeline)), None)


def rows_published(db: Database, publication: int) -> list[tuple[str, int]]:
    query = """select schema_name || '.' || table_name, row_count
        from dayclose.versions join dayclose.relations on relations.id = relation
        where publication = %s and official and row_count is not null"""
    return db.execute(query, [publication]).fetchall()


def dates_in_trouble(db: Database, pipeline: str) -> tuple[int, int]:
    """How many dates' newest runs are quarantined, and how many dates are stale."""
    query = """select count(*) filter (where run_state = 'quarantined'), count(*) filter (where stale)
        from dayclose.dates where pipeline = %s"""
    return db.execute(query, [pipeline]).fetchall()[0]


def state_of(db: Database, pipeline: str, day: date) -> str | None:
    return scalar(db, "select state from dayclose.dates where pipeline = %s and business_date = %s", pipeline, day)


def first_run_at(db: Database, pipeline: str) -> datetime | None:
    return scalar(db, "select min(started_at) from dayclose.runs where pipeline = %s", pipeline)
