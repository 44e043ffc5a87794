"""Whether the pipelines whose tables a project reads have published a date."""

from collections.abc import Iterable
from datetime import date

from dayclose.plan.graph import Graph, Location
from dayclose.plan.order import date_to_wait_for
from dayclose.spec.calendar import Calendar
from dayclose.spec.schedule import Schedule
from dayclose.warehouse import dates, versions
from dayclose.warehouse.database import Database, scalar


def followed_tables(db: Database, pipeline: str, graph: Graph) -> dict[Location, str]:
    """The sources that another pipeline publishes, each with that pipeline."""
    outside = [node.location for node in graph.nodes.values() if not node.is_ours and not node.as_it_stands]
    return {table: owner for table, owner in versions.publishers_of(db, outside).items() if owner != pipeline}


def open_upstream_date(db: Database, upstreams: Iterable[str], day: date) -> tuple[str, date] | None:
    """A pipeline, and the date that it must publish or skip before its tables can be read for `day`."""
    for upstream in sorted(set(upstreams)):
        if waited_for := date_to_wait_for(dates.states_of(db, upstream), day, _calendar_of(db, upstream)):
            return upstream, waited_for
    return None


def _calendar_of(db: Database, pipeline: str) -> Calendar:
    """As its latest build recorded it. Its pipeline.yaml may be in another repository."""
    schedule = scalar(
        db,
        """select plan -> 'schedule' from dayclose.publications
        join dayclose.verdicts on verdicts.attempt = gate join dayclose.plans on plans.attempt = build
        where pipeline = %s order by business_date desc, id desc limit 1""",
        pipeline,
    )
    return Calendar(Schedule.model_validate(schedule) if schedule else None)
