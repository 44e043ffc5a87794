"""Compares the ledger, the archives, the standing workspace and the official relations in full."""

from collections.abc import Iterator
from datetime import date

from dayclose.plan.ownership import owners
from dayclose.warehouse import archive, changes, dates, versions
from dayclose.warehouse.catalog.relations import Relation, describe
from dayclose.warehouse.changes import COUNT
from dayclose.warehouse.database import Database, ident, locked, scalar
from dayclose.warehouse.names import with_official_names
from dayclose.warehouse.publishing.definitions import is_same_sql
from dayclose.warehouse.publishing.tables import GUARD
from dayclose.warehouse.shapes import projection, renamed_by_hand
from dayclose.warehouse.versions import ARCHIVE, PARTITION, Version
from dayclose.warehouse.workspace import capture, inventory, leases
from dayclose.warehouse.workspace.published import dated_token


def differences(db: Database, pipeline: str) -> tuple[int, list[str]]:
    """The number of relations compared, and a sentence on each thing that is not as it was published."""
    checked, found = 0, []
    for location in sorted(versions.latest_versions(db, pipeline)):
        # A publication then waits for one relation at most.
        with locked(db, pipeline, shared=True):
            db.execute("set local work_mem = '128MB'")
            if version := versions.latest_versions(db, pipeline).get(location):
                checked += 1
                found += [f"{location} {fault}" for fault in _faults(db, pipeline, version)]
    return checked, [*found, *_workspace_faults(db, pipeline)]


def _faults(db: Database, pipeline: str, version: Version) -> Iterator[str]:
    assert version.shape
    # A private table of format 1 has only its archive, and a private view has nothing.
    is_live = version.official or version.date_column or archive.is_open(db, version)
    live = describe(db, [version.live]).get(version.live) if is_live else None
    if is_live and not live:
        yield "is gone"
        return
    if live and version.official and version.has_definition:
        yield from _definition_faults(db, pipeline, version, live)
    if version.date_column:
        yield from _dated_faults(db, version)
    elif version.archive:
        yield from _undated_faults(db, version)


def _definition_faults(db: Database, pipeline: str, version: Version, live: Relation) -> Iterator[str]:
    assert version.shape
    latest, recorded = dates.publication_before(db, pipeline), version.shape
    schemas = [version.location.schema, *versions.objects_of(db, latest.id if latest else None).schemas]
    if recorded.kind == "view" and version.materialized != PARTITION:
        if not is_same_sql(live.shape.query, with_official_names(recorded.query, schemas)):
            yield "has other SQL than was published"
    elif recorded.has_rows:
        is_guarded = "select tgenabled <> 'D' from pg_trigger where (tgrelid, tgname) = (%s, %s)"
        if not scalar(db, is_guarded, live.oid, GUARD):
            yield "no longer refuses edits by hand"
    if recorded.row_security and not live.shape.row_security:
        yield "no longer has row security"
    yield from (f"has lost the policy {name}" for name in recorded.policies if name not in live.shape.policies)


def _undated_faults(db: Database, latest: Version) -> Iterator[str]:
    kept = versions.kept_versions(db, latest.relation)
    for name in sorted({each.archive for each in kept if each.archive}):
        in_log = sorted((each for each in kept if each.archive == name), key=lambda each: each.rows_at)
        if not archive.is_readable(db, in_log[0]):
            yield f"has lost its versions from {in_log[0].business_date} on"
            continue
        is_open = archive.is_open(db, in_log[0])
        live = scalar(db, f"select count(*) from {archive.live_view(name).sql}") if is_open else 0
        sums = ", ".join(
            f"coalesce(sum({COUNT}) filter (where {archive.counts_at(each.rows_at)}), 0)" for each in in_log
        )
        logged = scalar(db, f"select array[{sums}]::bigint[] from {ident(ARCHIVE, name)}")
        wrong = [
            (each, live + count) for each, count in zip(in_log, logged, strict=True) if live + count != each.row_count
        ]
        for version, count in wrong[-1:]:
            yield f"has {count:,} rows for {version.business_date}, where {version.row_count:,} were published"
        # The oldest version undoes every change, so a row that one of them added and that is gone shows there.
        if (
            not wrong
            and (count := scalar(db, f"select count(*) from ({archive.rows_of(db, in_log[0])}) old"))
            != in_log[0].row_count
        ):
            yield f"lacks {count - (in_log[0].row_count or 0):,} of the rows that its changes have added"


def _dated_faults(db: Database, latest: Version) -> Iterator[str]:
    assert latest.date_column
    counts = dict(
        db.execute(f"select {ident(latest.date_column)}, count(*) from {latest.live.sql} group by 1").fetchall()
    )
    claims = versions.claims_on(db, latest.relation, date.min, date.max)
    published = dict(
        db.execute(
            "select publication, row_count from dayclose.versions where relation = %s", [latest.relation]
        ).fetchall()
    )
    for stretch in owners(claims, date.min, date.max):
        count = sum(counts.pop(day) for day in list(counts) if day and stretch.first <= day <= stretch.last)
        # Of a claim that later dates have cut into, the ledger knows only the whole.
        if stretch in claims and count != published[stretch.publication]:
            yield f"has {count:,} rows for {stretch.last}, where {published[stretch.publication]:,} were published"
    if counts:
        yield f"has rows for {', '.join(sorted(str(day or 'no date') for day in counts)[:5])}, which nothing published"


def _workspace_faults(db: Database, pipeline: str) -> list[str]:
    """Only a workspace that no run is at work in can be compared."""
    standing = leases.standing(leases.leases_of(db, pipeline))
    if not standing or not standing.has_ended:
        return []
    workspace, found = standing.workspace, []
    with locked(db, pipeline, workspace.helper_schema), locked(db, pipeline, shared=True):
        if leases.holder_of(db, workspace) != standing.attempt:
            return []
        db.execute("set local work_mem = '128MB'")
        relations, latest = inventory.relations_in(db, workspace), versions.latest_versions(db, pipeline)
        written = versions.last_written(db, pipeline)
        for location, stamp in capture.stamps_of(db, workspace, relations).items():
            version, built = latest.get(location), relations[location]
            live = describe(db, [version.live]).get(version.live) if version else None
            if not version or not version.shape or not live or version.shape.is_closed:
                continue
            token = (
                dated_token(written[location].publication, version.business_date)
                if version.date_column
                else version.rows_token
            )
            if stamp.rows_token != token:
                continue
            columns = built.shape.columns
            values = projection(live.shape.columns, columns, renamed_by_hand(version.shape, live.shape.columns))
            sides = [changes.counted(built.query, columns, 1), *stamp.reversed_changes(columns)]
            sides.append(changes.counted(f"select {values} from {version.live.sql}", columns, -1))
            if count := scalar(db, f"select sum(abs({COUNT})) from ({changes.net(sides, columns)}) differing"):
                found.append(f"{location} differs in {count:,} rows from the table that dbt builds on")
    return found
