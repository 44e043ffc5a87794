"""Changes to what has been closed: restate, skip and roll back."""

import logging
from dataclasses import replace
from datetime import date

from dayclose.closing.sequence import business_dates, close, open_warehouse, warn_of_stale_dates
from dayclose.errors import ConfigError
from dayclose.phases.common import start_run
from dayclose.plan.build import BuildOptions
from dayclose.plan.order import PUBLISHED
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import dates, runs
from dayclose.warehouse.database import locked
from dayclose.warehouse.dates import Publication
from dayclose.warehouse.publishing.publisher import Publisher
from dayclose.warehouse.publishing.rollback import functions_to_restore, relations_to_restore
from dayclose.warehouse.runs import Request
from dayclose.warehouse.shapes import digest
from dayclose.warehouse.workspace.tidying import drop_finished_workspaces

log = logging.getLogger(__name__)


def restate(pipeline: Pipeline, first: date, last: date | None, request: Request, options: BuildOptions) -> None:
    """Asked again with the same dates, reason and release before it has finished, it goes on where it stopped."""
    asked = digest(first, last, request.reason, pipeline.release, options)
    with open_warehouse(pipeline) as db:
        states = dates.states_of(db, pipeline.name)
        published = [day for day, state in states.items() if state in PUBLISHED]
        wanted = [day for day in published if first <= day <= (last or date.max)]
        if not wanted:
            raise ConfigError(
                f"{pipeline.name} has published nothing from {first}{f' to {last}' if last else ' on'}; "
                f"close a date with: dayclose run {pipeline.shown_path} --date {first}"
            )
        request = replace(request, kind="restate", key=runs.restatement_key(db, pipeline.name, asked))
        for day in published[published.index(wanted[0]) :]:
            earlier_try = runs.find_run(db, pipeline.name, day, request.key)
            current = dates.publications_of(db, pipeline.name, day)[-1]
            is_done = earlier_try and earlier_try.id == current.run
            if (day in wanted and not is_done) or states[day] == "stale":
                close(pipeline, day, request, options, kept=True)
                states = dates.states_of(db, pipeline.name)
        runs.finish_restatement(db, pipeline.name, asked)
        drop_finished_workspaces(db, pipeline)


def skip(pipeline: Pipeline, first: date, last: date | None, request: Request) -> None:
    with open_warehouse(pipeline) as db:
        begun = first in dates.states_of(db, pipeline.name)
        days = [first] if begun and not last else business_dates(pipeline, first, last)
        with db.transaction():
            for day in days:
                run = start_run(db, pipeline, day, replace(request, kind="skip"))
                if dates.publications_of(db, pipeline.name, day):
                    raise ConfigError(f"{run} is published, so it cannot be skipped; restate it or roll it back")
        log.info("%s: skipped %s", pipeline.name, ", ".join(map(str, days)))


def rollback(pipeline: Pipeline, day: date, request: Request, version: int | None = None) -> None:
    """Asked again under the same key, it goes back no further."""
    with open_warehouse(pipeline) as db:
        with locked(db, pipeline.name, day), locked(db, pipeline.name):
            if (done := runs.find_run(db, pipeline.name, day, request.key)) and done.kind == "rollback":
                log.info("%s: run %s has rolled it back already", done, done.id)
                return
            publications = dates.publications_of(db, pipeline.name, day)
            target = _version_to_restore(f"{pipeline.name} {day}", publications, version)
            run = start_run(db, pipeline, day, replace(request, kind="rollback"))
            items = relations_to_restore(db, run, target.id)
            objects, undone = functions_to_restore(db, run, target.id, publications[-1].id)
            Publisher(db, run, items, objects).prepare()
            publisher = Publisher(db, run, items, objects)
            publication = dates.record_publication(
                db,
                run,
                gate=target.gate,
                ordered=target.ordered,
                parent=target.parent,
                waived=target.waived,
                objects=target.objects,
                restores=target.id,
            )
            publisher.write(publication, undone)
            publisher.reveal()
        log.info("%s is back at version %s", run, publications.index(target) + 1)
        warn_of_stale_dates(db, pipeline)


def _version_to_restore(close_name: str, publications: list[Publication], version: int | None) -> Publication:
    if not publications:
        raise ConfigError(f"{close_name} is not published, so there is nothing to roll back")
    older = [each for each in publications if each.id < publications[-1].origin]
    if version is None and not older:
        raise ConfigError(f"{close_name} has no version before the one that it shows; mend it with dayclose restate")
    if version is not None and not 1 <= version < len(publications):
        raise ConfigError(f"{close_name} has no earlier version {version}; it is at version {len(publications)}")
    origin = (older[-1] if version is None else publications[version - 1]).origin
    target = next(each for each in publications if each.id == origin)
    if target.pruned:
        raise ConfigError(f"{close_name}: retention has removed version {publications.index(target) + 1}")
    return target
