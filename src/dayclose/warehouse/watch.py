"""What Airflow asks the ledger. It only reads."""

from dataclasses import dataclass
from datetime import date

from dayclose.plan.graph import Graph
from dayclose.warehouse.attempts import NodeResult
from dayclose.warehouse.database import Database, column, fetch, scalar


@dataclass(frozen=True)
class DateState:
    state: str
    phase: str | None
    message: str | None


@dataclass(frozen=True)
class DueDate:
    business_date: date
    cause: int
    """The newest publication that calls for the close."""


def last_build(db: Database, pipeline: str, key: str) -> int:
    """The newest build attempt under this key that got as far as a plan, or 0."""
    query = """select coalesce(max(attempt), 0) from dayclose.plans
        join dayclose.attempts on attempts.id = attempt join dayclose.runs on runs.id = run
        where pipeline = %s and key = %s"""
    return scalar(db, query, pipeline, key)


def planned_graph(db: Database, attempt: int) -> Graph:
    return Graph.from_json(scalar(db, "select plan -> 'graph' from dayclose.plans where attempt = %s", attempt))


def statuses(db: Database, attempt: int) -> dict[str, str]:
    query = "select node, status from dayclose.node_results where attempt = %s order by id"
    return dict(db.execute(query, [attempt]).fetchall())


def results_except(db: Database, attempt: int, known: list[str]) -> dict[str, NodeResult]:
    query = """select node, status, message, failures, sql, started_at, finished_at, reused
        from dayclose.node_results where attempt = %s and node not in (select unnest(%s::text[]))"""
    return {result.node: result for result in fetch(db, NodeResult, query, attempt, known)}


def late_events(db: Database, pipeline: str, key: str) -> dict[int, str]:
    query = """select events.id, message from dayclose.events join dayclose.runs on runs.id = run
        where pipeline = %s and key = %s and status = 'late' order by 1"""
    return dict(db.execute(query, [pipeline, key]).fetchall())


def date_state(db: Database, pipeline: str, day: date) -> DateState | None:
    query = "select state, phase, message from dayclose.dates where pipeline = %s and business_date = %s"
    return next(iter(fetch(db, DateState, query, pipeline, day)), None)


def published_by(db: Database, pipelines: list[str], day: date) -> list[str]:
    query = "select pipeline from dayclose.published where pipeline = any(%s) and business_date = %s"
    return column(db, query, pipelines, day)


def newest_publications(db: Database, pipeline: str) -> tuple[int, int]:
    """The pipeline's newest publication, and that of its latest date. 0 stands for none."""
    query = """select coalesce(max(id), 0), coalesce((array_agg(id order by business_date desc, id desc))[1], 0)
        from dayclose.publications where pipeline = %s"""
    return tuple(db.execute(query, [pipeline]).fetchone() or ())


def dates_to_follow(db: Database, follower: str, upstreams: list[str], announced: list[date]) -> list[DueDate]:
    """The dates that all upstreams have published since the follower last began them, or that it has left stale.

    Before the follower's first date only the announced ones count, so that a new follower does not catch up.
    """
    query = """
        with ready as (
            select business_date, max(id) as cause, max(at) as at from dayclose.published
            where pipeline = any(%(upstreams)s) and not stale
            group by 1 having count(*) = cardinality(%(upstreams)s::text[])
        ), begun as (
            select business_date, max(started_at) as at from dayclose.runs
            where pipeline = %(follower)s and kind in ('close', 'backfill', 'restate', 'skip', 'adopt') group by 1
        ), outdated as (
            -- The oldest stale date, with the publication that made it so.
            select stale.business_date, before.id as cause, before.at
            from (select min(business_date) as business_date from dayclose.published
                where pipeline = %(follower)s and stale) stale
            cross join lateral (
                select id, at from dayclose.publications
                where pipeline = %(follower)s and business_date < stale.business_date order by id desc limit 1
            ) before
        )
        select business_date, greatest(ready.cause, outdated.cause) as cause
        from ready left join begun using (business_date) left join outdated using (business_date)
        where (begun.at is null or begun.at < greatest(ready.at, outdated.at))
            and (business_date >= (select min(business_date) from begun) or business_date = any(%(announced)s::date[]))
        order by 1"""
    parameters = {"follower": follower, "upstreams": upstreams, "announced": announced}
    return [DueDate(*row) for row in db.execute(query, parameters)]
