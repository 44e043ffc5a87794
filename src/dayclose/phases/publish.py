"""Publishes what the gate passed, in one transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from dayclose.errors import ParentChanged, Refused
from dayclose.phases.common import finished_build, recorded, unpublished_run
from dayclose.plan.build import BuildFacts, Plan
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import attempts, dates, runs, versions
from dayclose.warehouse.attempts import Verdict
from dayclose.warehouse.changes import OutOfStep
from dayclose.warehouse.database import Database, locked
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.publishing.built import BuiltRelations
from dayclose.warehouse.publishing.publisher import Publisher
from dayclose.warehouse.runs import Run
from dayclose.warehouse.workspace import leases, schemas

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cleared:
    """A build that may be published."""

    plan: Plan
    facts: BuildFacts
    verdict: Verdict
    workspace: Workspace

    @property
    def is_ordered(self) -> bool:
        return self.plan.ordered or self.facts.reads_the_past


def publish(db: Database, pipeline: Pipeline, day: date, key: str) -> None:
    if not (run := unpublished_run(db, pipeline, day, key)):
        return
    with recorded(db, run, "publish"):
        with _holding_the_build(db, pipeline, run) as cleared:
            if not cleared:
                return
            built = BuiltRelations(db, pipeline, run, cleared.workspace, cleared.plan, cleared.facts)
            items = built.to_publish()
            publisher = Publisher(db, run, items, built.objects)
            publisher.refuse_foreign_relations()
            faults = publisher.refuse_breaking_changes()
        if faults:
            raise Refused(f"{run}: " + "\n".join(faults))
        publisher.prepare()
        try:
            _publish(db, pipeline, run, cleared.verdict, built)
        except OutOfStep as error:
            # Someone got past the trigger that refuses edits. As under dbt, the next build starts from their rows.
            with leases.holding(db, run, cleared.workspace):
                schemas.drop(db, cleared.workspace)
            raise ParentChanged(f"{run}: {error}, so it was edited by hand; build the date again") from None


def _publish(db: Database, pipeline: Pipeline, run: Run, verdict: Verdict, built: BuiltRelations) -> None:
    with _holding_the_build(db, pipeline, run) as cleared:
        if not cleared:
            return
        if cleared.verdict != verdict:
            built = BuiltRelations(db, pipeline, run, cleared.workspace, cleared.plan, cleared.facts)
        latest = dates.publication_before(db, pipeline.name)
        publisher = Publisher(db, run, built.to_publish(), built.objects)
        publisher.refuse_foreign_relations()
        publication = dates.record_publication(
            db,
            run,
            gate=cleared.verdict.attempt,
            ordered=cleared.is_ordered,
            parent=cleared.plan.parent if cleared.is_ordered else None,
            waived=cleared.verdict.waived,
            objects=versions.store_objects(db, pipeline.name, built.objects),
        )
        previous = versions.objects_of(db, latest.id if latest and publisher.context.is_latest_date else None)
        built.stamp(publisher.write(publication, previous, cleared.workspace), publication)
        publisher.reveal()
    count = sum(item.official and item.shape.kind != "dropped" for item in publisher.items)
    log.info("%s: published %s relation%s", run, count, "" if count == 1 else "s")


@contextmanager
def _holding_the_build(db: Database, pipeline: Pipeline, run: Run) -> Iterator[Cleared | None]:
    """A transaction that holds the date, its workspace and the right to publish. None, if the run has published."""
    with locked(db, pipeline.name, run.business_date):
        if any(each.run == run.id for each in dates.publications_of(db, run.pipeline, run.business_date)):
            yield None
            return
        runs.require_newest(db, run)
        build, plan, facts = finished_build(db, pipeline, run)
        verdict = attempts.verdict_of(db, attempts.newest_attempt(db, run.id))
        workspace = leases.workspace_of(db, verdict.attempt) if verdict else None
        if not verdict or not workspace or not verdict.passed or verdict.build != build.attempt:
            raise Refused(f"{run}: the gate has not passed this build, so nothing is published")
        cleared = Cleared(plan, facts, verdict, workspace)
        with leases.holding(db, run, workspace), locked(db, pipeline.name):
            _require_the_same_past(db, pipeline, run, cleared)
            yield cleared


def _require_the_same_past(db: Database, pipeline: Pipeline, run: Run, cleared: Cleared) -> None:
    again = f"Build it again with: dayclose run {pipeline.shown_path} --date {run.business_date}"
    if leases.holder_of(db, cleared.workspace) != cleared.verdict.attempt or not schemas.exists(db, cleared.workspace):
        raise ParentChanged(f"{run}: its workspace has gone on to another close. {again}")
    is_built_on_the_past = cleared.is_ordered or cleared.plan.refreshed
    if is_built_on_the_past and dates.last_change_before(db, run.pipeline, run.business_date) != cleared.plan.past:
        raise ParentChanged(f"{run}: an earlier date was published while this one was being built on it. {again}")
