"""Turns an earlier version of a date back into relations to publish. Their rights stay today's."""

from dataclasses import replace
from datetime import date

from dayclose.errors import Refused
from dayclose.plan.ownership import owners
from dayclose.warehouse import archive, dates, versions
from dayclose.warehouse.catalog.relations import dependent_views, describe
from dayclose.warehouse.database import Database
from dayclose.warehouse.names import NEUTRAL, named_through_functions
from dayclose.warehouse.publishing.context import RelationToPublish
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, Objects, Shape, former_name, renamed_by_hand
from dayclose.warehouse.versions import Version


def relations_to_restore(db: Database, run: Run, publication: int) -> list[RelationToPublish]:
    """Each relation that was written since the publication, as it was. Needs an open transaction."""
    day = run.business_date
    wanted = versions.versions_at(db, run.pipeline, day, publication, with_dropped=True)
    earlier = versions.latest_versions(db, run.pipeline, before=day)
    latest = versions.latest_versions(db, run.pipeline)
    items = []
    written = versions.written_after(db, run.pipeline, day, publication)
    undone = {location for location, each in written.items() if not (each.shape and each.shape.masks)}
    for location, current in written.items():
        # A relation that the version did not have yet goes back to what the date before left in it.
        old = wanted.get(location) or earlier.get(location)
        if old and old.date_column != current.date_column:
            raise Refused(f"{run}: the date_column of {location} has changed since that version; restate the date")
        if item := _restored(db, run, old, current, latest.get(location, current), publication, undone):
            items.append(item)
    return items


def _restored(
    db: Database,
    run: Run,
    old: Version | None,
    current: Version,
    latest: Version,
    publication: int,
    undone: set[Location],
) -> RelationToPublish | None:
    shape = old.shape if old else current.shape
    # The SQL of a view that masks is a right too.
    if shape is None or (current.shape and current.shape.masks):
        return None
    item = RelationToPublish(
        location=current.location,
        shape=shape,
        official=(old or current).official and (current.official or not shape.has_rows),
        materialized=(old or current).materialized,
        date_column=current.date_column,
        absent=not old,
    )
    if not shape.has_rows:
        return item
    is_live = bool(current.date_column) or latest.business_date <= run.business_date
    if is_live and (live := describe(db, [current.live]).get(current.live)) and live.shape.kind == "table":
        renames = [*current.renames, *(renamed_by_hand(latest.shape, live.shape.columns) if latest.shape else ())]
        shape = _with_columns_of(shape, live.shape.columns, renames)
        old = old and replace(old, renames=renames)
        item = replace(item, columns_to_drop=_columns_to_drop(db, run, current, shape, live.shape, undone))
    if current.date_column:
        first_date, rows = _earlier_dates(db, run, current, shape, publication)
        # Publishing moves the very rows that the query reads.
        copy = f"pg_temp.restored_{current.relation}"
        db.execute(f"create temp table {copy} on commit drop as {rows}")
        return replace(item, shape=shape, rows=f"select * from {copy}", first_date=first_date)
    if not old:
        return replace(item, shape=shape, rows=archive.no_rows(shape.columns))
    if old.pruned:
        raise Refused(f"{run}: retention has removed the version of {old.location} to go back to")
    rows = archive.rows_of(db, old, shape.columns)
    is_one_step = (
        latest.shape
        and archive.changes_between(latest, old)
        and archive.is_open(db, latest)
        and not item.columns_to_drop
    )
    if is_live and not (is_one_step and old.shape and old.shape.columns == shape.columns and not old.renames):
        copy = f"pg_temp.restored_{current.relation}"
        db.execute(f"create temp table {copy} on commit drop as {rows}")
        rows = f"select * from {copy}"
    return replace(item, shape=shape, rows=rows, same_as=old)


def _with_columns_of(shape: Shape, live: dict[str, str], renames: list[tuple[str, str]]) -> Shape:
    """The shape with the names and types that its columns have now, less what may rest on an old name."""
    names = {former_name(name, live, shape.columns, renames) or name: kind for name, kind in shape.columns.items()}
    columns = {name: live.get(name, kind) for name, kind in names.items()}
    return replace(shape, columns=columns) if list(columns) == list(shape.columns) else Shape(columns=columns)


def _columns_to_drop(
    db: Database, run: Run, current: Version, shape: Shape, live: Shape, undone: set[Location]
) -> list[str]:
    """Those that came with the undone version. One that another date, a policy or a user's view needs stays."""
    policies = " ".join(each.conditions for each in live.policies.values())
    return [
        name
        for name in (current.shape.columns if current.shape else ())
        if name in live.columns and name not in shape.columns and name not in policies
        if undone.issuperset(dependent_views(db, current.live, name))
        if not (current.date_column and versions.other_dates_have(db, current.relation, name, run.business_date))
    ]


def _earlier_dates(db: Database, run: Run, current: Version, shape: Shape, publication: int) -> tuple[date, str]:
    day = run.business_date
    claims = versions.claims_on(db, current.relation, date.min, day)
    undone = {claim for claim in claims if claim.last == day and claim.publication > publication}
    first = min(undone).first  # a full refresh took the earlier dates too
    restored = owners(set(claims) - undone, first, day)
    return first, archive.claimed_rows(db, current, restored, shape.columns) if restored else archive.no_rows(
        shape.columns
    )


def functions_to_restore(db: Database, run: Run, publication: int, undone: int) -> tuple[Objects, Objects]:
    """The functions to publish, and those to drop. One that a policy or a masking view rests on stays as it is."""
    latest = dates.publication_before(db, run.pipeline)
    assert latest
    old, new, today = (versions.objects_of(db, each) for each in (publication, undone, latest.id))
    shapes = [version.shape for version in versions.latest_versions(db, run.pipeline).values() if version.shape]
    rights = [shape.query for shape in shapes if shape.masks]
    rights += [policy.conditions for shape in shapes for policy in shape.policies.values()]
    rights += [each.definition for each in today.functions.values() if "SECURITY DEFINER" in each.definition]
    guarding = named_through_functions(" ".join(rights), today)
    schemas = sorted({*old.schemas, *new.schemas})
    if latest.id != undone:
        only_its_own = {
            name: each for name, each in new.functions.items() if name not in old.functions | today.functions
        }
        return Objects(schemas), Objects(schemas, only_its_own)
    is_needed = {name: NEUTRAL.place(each.location) in guarding for name, each in today.functions.items()}
    restored = {
        name: function._replace(grants=today.functions[name].grants)
        for name, function in old.functions.items()
        if name in today.functions and not is_needed[name]
    }
    gone = {name: each for name, each in today.functions.items() if name not in old.functions}
    # A function that only the undone version had goes, unless one that stays calls it.
    staying = " ".join(
        each.definition for name, each in today.functions.items() if is_needed[name] and name not in gone
    )
    called = named_through_functions(staying, today)
    return Objects(schemas, restored), Objects(
        schemas, {name: each for name, each in gone.items() if NEUTRAL.place(each.location) not in called}
    )
