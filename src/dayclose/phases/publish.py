"""Publishes what the gate passed, in one transaction."""

import logging
from datetime import date, timedelta

from dayclose.errors import ParentChanged, Refused
from dayclose.phases.common import finished_build, recorded, unpublished_run
from dayclose.plan.build import Plan
from dayclose.plan.graph import Node
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, dates, runs, versions
from dayclose.warehouse.attempts import Verdict
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.official import let_into_schemas
from dayclose.warehouse.publisher import Offer, Publisher
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, describe
from dayclose.warehouse.state import DATE_COLUMN
from dayclose.warehouse.versions import Version
from dayclose.warehouse.workspace import Workspace, official_location

log = logging.getLogger(__name__)


def publish(db: Database, pipeline: Pipeline, day: date, key: str) -> None:
    if not (run := unpublished_run(db, pipeline, day, key)):
        return
    with recorded(db, run, "publish"):
        with locked(db, pipeline.name, day):
            if _has_published(db, run):
                return
            build, plan, verdict = _cleared(db, pipeline, run)
            publisher = Publisher(db, run, _offers(db, pipeline, run, plan, verdict, build.tableless or []))
        publisher.prepare()

        with locked(db, pipeline.name, day), locked(db, pipeline.name):
            if _has_published(db, run):
                return
            build, plan, verdict = _cleared(db, pipeline, run)
            publication = dates.record_publication(
                db, run, gate=verdict.attempt, ordered=plan.ordered, parent=plan.parent, waived=verdict.waived
            )
            offers = _offers(db, pipeline, run, plan, verdict, build.tableless or [])
            Publisher(db, run, offers).write(publication)
            let_into_schemas(db, build.schema_readers or {})
        log.info("%s: published %s tables", run, sum(offer.official for offer in offers))


def _has_published(db: Database, run: Run) -> bool:
    return any(each.run == run.id for each in dates.publications_of(db, run.pipeline, run.business_date))


def _cleared(db: Database, pipeline: Pipeline, run: Run) -> tuple[attempts.Build, Plan, Verdict]:
    runs.require_newest(db, run)
    build, plan = finished_build(db, pipeline, run)
    verdict = attempts.verdict_of(db, attempts.newest_attempt(db, run.id))
    if not verdict or not verdict.passed or verdict.build != build.attempt:
        raise Refused(f"{run}: the gate has not passed this build, so nothing is published")
    if (plan.ordered or plan.refreshed) and dates.last_change_before(db, run.pipeline, run.business_date) != plan.past:
        raise ParentChanged(
            f"{run}: an earlier date was published while this one was being built on it. "
            f"Build it again with: dayclose run {pipeline.shown_path} --date {run.business_date}"
        )
    return build, plan, verdict


def _offers(
    db: Database, pipeline: Pipeline, run: Run, plan: Plan, verdict: Verdict, tableless: list[str]
) -> list[Offer]:
    workspace, day = Workspace(verdict.attempt, plan.publish_schema), run.business_date
    nodes = {
        workspace.place_of(node): node
        for node in plan.graph.nodes.values()
        if node.is_kept and node.id not in tableless
    }
    loads = {
        Location(run.load_schema, load.table_name): load.source
        for load in runs.loads_of(db, run.id).values()
        if load.table_name and load.source in plan.loads
    }
    shapes = describe(db, [*nodes, *loads])
    if lost := [place.table for place in (*nodes, *loads) if place not in shapes or shapes[place].kind != "table"]:
        raise Refused(f"{run}: the workspace has no table {', '.join(lost)}; run the date again")
    earlier = versions.latest_versions(db, pipeline.name, before=day) if plan.from_scratch else {}
    return [
        Offer(
            location=Location(pipeline.raw_schema, source),
            source=place,
            shape=shapes[place],
            official=True,
            materialized=None,
            date_column=DATE_COLUMN,
            first_date=day,
        )
        for place, source in loads.items()
    ] + [
        Offer(
            location=official_location(node),
            source=place,
            shape=shapes[place],
            official=node.published,
            materialized=node.materialized,
            date_column=node.date_column,
            first_date=_first_owned(node, plan, earlier.get(official_location(node)), day),
        )
        for place, node in nodes.items()
    ]


def _first_owned(node: Node, plan: Plan, earlier: Version | None, day: date) -> date:
    if node.id not in plan.from_scratch:
        return day
    # Two first builds may run side by side. The later date then leaves the earlier one its rows.
    if earlier and earlier.date_column and earlier.publication > (plan.past or 0):
        return earlier.business_date + timedelta(days=1)
    return date.min
