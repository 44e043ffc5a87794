"""Turns an archived version of a date back into offers for publication."""

from datetime import date

from dayclose.errors import Refused
from dayclose.plan.ownership import owners
from dayclose.warehouse import versions
from dayclose.warehouse.database import Database
from dayclose.warehouse.publisher import Offer
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, Shape, describe, projection, with_existing_roles
from dayclose.warehouse.versions import Version


def offers_to_restore(db: Database, run: Run, publication: int) -> list[Offer]:
    """For each table that was written since the publication, its rows as they were. Needs an open transaction."""
    day = run.business_date
    wanted = versions.versions_at(db, run.pipeline, day, publication)
    earlier = versions.latest_versions(db, run.pipeline, before=day)
    latest = versions.latest_versions(db, run.pipeline)
    offers = []
    for location, current in versions.written_after(db, run.pipeline, day, publication).items():
        # A table that the version did not have yet goes back to what the date before left in it.
        old = wanted.get(location) or earlier.get(location)
        if old and old.date_column != current.date_column:
            raise Refused(f"{run}: the date_column of {location} has changed since that version; restate the date")
        shape = old.shape if old else current.shape
        if shape is None or (current.shape is None and location not in wanted):
            continue
        is_live = current.date_column or (current.official and latest.get(location, current).business_date <= day)
        if is_live and (live := describe(db, [current.live]).get(current.live)):
            shape = shape.with_columns({name: live.columns[name] for name in shape.columns if name in live.columns})
        first_date, rows = _old_rows(db, run, current, old, shape, publication)
        source = Location("pg_temp", f"restored_{current.relation}")
        db.execute(f"create temp table {source.sql} on commit drop as {rows}")
        offers.append(
            Offer(
                location=location,
                source=source,
                shape=with_existing_roles(db, shape),
                official=current.official,
                materialized=(old or current).materialized,
                date_column=current.date_column,
                first_date=first_date,
                absent=location not in wanted,
            )
        )
    return offers


def _old_rows(
    db: Database, run: Run, current: Version, old: Version | None, shape: Shape, publication: int
) -> tuple[date, str]:
    day, nothing = run.business_date, f"select {projection({}, shape.columns)} where false"
    if not current.date_column:
        if old and old.pruned:
            raise Refused(f"{run}: retention has removed the version of {old.location} to go back to")
        return day, versions.rows_of(db, old, shape.columns) if old else nothing
    claims = versions.claims_on(db, current.relation, date.min, day)
    undone = {claim for claim in claims if claim.last == day and claim.publication > publication}
    first = min(undone).first  # a full refresh took the earlier dates too
    restored = owners(set(claims) - undone, first, day)
    return first, versions.claimed_rows(db, current, restored, shape.columns) if restored else nothing
