"""Where each version's rows are.

A table's current rows are only in its live table: the official one, or a private one in the archive's schema.

An undated table has a log of changes. Each entry counts for the points from `dayclose_from` until
`dayclose_until`, and a version's rows are the live rows plus the entries that count at its point. So a publication
writes the reverse of its change, for all earlier points. A log that no longer has a live table under it is *closed*,
and holds whole versions in the same form.

A dated table's rows move to an archive when their date is replaced.
"""

from collections.abc import Mapping
from datetime import date

from dayclose.errors import Refused
from dayclose.plan.ownership import Claim, owners
from dayclose.warehouse import changes, versions
from dayclose.warehouse.catalog.relations import columns_of
from dayclose.warehouse.changes import COUNT
from dayclose.warehouse.database import Database, column, ident, idents, literal, scalar
from dayclose.warehouse.names import NEUTRAL, replace_relations, with_official_names, workspace_objects_in
from dayclose.warehouse.shapes import Location, projection, renamed_by_hand
from dayclose.warehouse.versions import ARCHIVE, Version

FROM, UNTIL = "dayclose_from", "dayclose_until"
CLOSED = "closed"
"""The comment on a log that was closed."""


def live_view(archive: str) -> Location:
    """Shows a log's live table. It also keeps anyone from dropping or retyping a column that versions rest on."""
    return Location(ARCHIVE, f"{archive}_needs_the_live_rows")


def is_open(db: Database, version: Version) -> bool:
    """Whether an undated version's rows rest on the live table."""
    return bool(version.archive) and scalar(db, "select to_regclass(%s) is not null", _live_view(version).sql)


def is_readable(db: Database, version: Version) -> bool:
    if version.pruned or not version.archive:
        return False
    query = "select to_regclass(%s) is not null or obj_description(to_regclass(%s), 'pg_class') is not null"
    return version.archive.startswith("undated_") or scalar(db, query, _live_view(version).sql, _log(version))


def _live_view(version: Version) -> Location:
    assert version.archive
    return live_view(version.archive)


def _log(version: Version) -> str:
    assert version.archive
    return ident(ARCHIVE, version.archive)


def counts_at(point: int) -> str:
    return f"({FROM} <= {point} and ({UNTIL} is null or {UNTIL} > {point}))"


def logged_columns(version: Version) -> dict[str, str]:
    assert version.shape
    return {name: kind for name, kind in version.shape.columns.items() if name not in version.shape.constants}


def undated_rows(db: Database, version: Version, *, is_current: bool = False) -> str:
    """A query for a version's rows. `is_current` says that the live table holds just them, and will while it runs."""
    assert version.shape
    if not is_readable(db, version):
        cause = "retention has removed it" if version.pruned else f"{version.live} was dropped outside dayclose"
        raise Refused(f"{version.location} no longer has its version of {version.business_date}: {cause}")
    columns = logged_columns(version)
    live = f"select {idents(columns)} from {_live_view(version).sql}" if is_open(db, version) else None
    if live and is_current:
        rows = live
    else:
        logged = f"select {idents([*columns, COUNT])} from {_log(version)} where {counts_at(version.rows_at)}"
        sides = [logged, changes.counted(live, columns, 1)] if live else [logged]
        rows = changes.as_rows(changes.net(sides, columns), columns)
    constants = version.shape.constants
    values = [
        f"{literal(constants[name])}::{kind} as {ident(name)}" if name in constants else ident(name)
        for name, kind in version.shape.columns.items()
    ]
    return f"select {', '.join(values)} from ({rows}) dayclose_version" if constants else rows


def changes_between(old: Version, new: Version) -> str | None:
    """The changes that lead from one version's rows to another's, if one log has both."""
    if not (old.shape and new.shape) or old.archive != new.archive or logged_columns(old) != logged_columns(new):
        return None
    before, after = counts_at(old.rows_at), counts_at(new.rows_at)
    values = [*map(ident, logged_columns(new)), f"case when {after} then {COUNT} else -{COUNT} end as {COUNT}"]
    return f"select {', '.join(values)} from {_log(new)} where {before} <> {after}"


def rows_of(db: Database, version: Version, columns: Mapping[str, str] | None = None) -> str:
    """A query for a version's rows: for a dated table, those of the version's own date."""
    assert version.shape
    if version.date_column:
        day = version.business_date
        return claimed_rows(db, version, [Claim(day, day, version.publication)], columns or version.shape.columns)
    rows = undated_rows(db, version) if version.archive else _view_rows(db, version)
    if not columns or list(columns.items()) == list(version.shape.columns.items()):
        return rows
    return f"select {projection(version.shape.columns, columns, version.renames)} from ({rows}) dayclose_version"


def _view_rows(db: Database, view: Version) -> str:
    """A view's SQL, over the versions that its tables had when it was published."""
    assert view.shape
    pipeline = scalar(db, "select pipeline from dayclose.relations where id = %s", view.relation)
    following_day = date.fromordinal(view.business_date.toordinal() + 1)
    beside = versions.latest_versions(db, pipeline, before=following_day, as_of=view.publication)
    named = workspace_objects_in(view.shape.query)
    queries = {
        NEUTRAL.place(location): (
            rows_through(db, version, view.business_date, as_of=view.publication)
            if version.date_column
            else rows_of(db, version)
        )
        for location, version in beside.items()
        if NEUTRAL.place(location) in named
    }
    schemas = {*versions.objects_of(db, view.publication).schemas, *(location.schema for location in beside)}
    return with_official_names(replace_relations(view.shape.query, queries), schemas)


def between(date_column: str, first: date, last: date) -> str:
    if first == last:
        return f"{ident(date_column)} = {literal(last.isoformat())}"
    return f"{ident(date_column)} between {literal(first.isoformat())} and {literal(last.isoformat())}"


def is_live(db: Database, version: Version) -> bool:
    """Whether a dated version's rows are still those of its date."""
    claims = versions.claims_on(db, version.relation, version.business_date, version.business_date)
    return max(claim.publication for claim in claims) == version.publication


def live_columns(db: Database, version: Version) -> dict[str, str]:
    columns = columns_of(db, [version.live]).get(version.live)
    if columns is None:
        raise Refused(
            f"{version.live} held the published dates of {version.location}, and was dropped outside dayclose; "
            "restore it from a backup or, for a model, run the latest date with --full-refresh"
        )
    return columns


def live_rows(db: Database, version: Version, condition: str, columns: Mapping[str, str]) -> str:
    """A query for current rows of a dated table, given its last written version."""
    have = live_columns(db, version)
    renames = [*version.renames, *(renamed_by_hand(version.shape, have) if version.shape else ())]
    return f"select {projection(have, columns, renames)} from {version.live.sql} where {condition}"


def rows_through(
    db: Database, version: Version, last: date, columns: Mapping[str, str] | None = None, as_of: int | None = None
) -> str:
    """A query for all dates of a dated table up to `last`, as they stood after a publication or stand now."""
    assert version.shape
    claims = versions.claims_on(db, version.relation, date.min, last)
    claims = [claim for claim in claims if as_of is None or claim.publication <= as_of]
    return claimed_rows(db, version, owners(claims, date.min, last), columns or version.shape.columns)


def claimed_rows(db: Database, version: Version, claims: list[Claim], columns: Mapping[str, str]) -> str:
    """A query for the rows that publications wrote for stretches of dates, whether replaced since or not."""
    date_column = version.date_column
    assert date_column
    history = versions.claims_on(db, version.relation, min(claims).first, max(claims).last)
    current = [
        between(date_column, stretch.first, stretch.last)
        for claim in claims
        for stretch in owners(history, claim.first, claim.last)
        if stretch.publication == claim.publication
    ]
    replaced = " or ".join(
        f"({FROM} = {claim.publication} and {between(date_column, claim.first, claim.last)})" for claim in claims
    )
    newest = versions.last_dated(db, version.relation)
    queries = [live_rows(db, newest, " or ".join(current), columns)] if current else []
    queries += [
        f"select {projection(have, columns, version.renames)} from {archive.sql} where {replaced}"
        for archive, have in columns_of(db, dated_archives(db, version.relation)).items()
        if date_column in have
    ]
    return " union all ".join(queries) or no_rows(columns)


def no_rows(columns: Mapping[str, str]) -> str:
    return f"select {projection({}, columns)} where false"


def dated_archives(db: Database, relation: int) -> list[Location]:
    query = "select tablename from pg_tables where schemaname = %s and starts_with(tablename, %s) order by 1"
    return [Location(ARCHIVE, name) for name in column(db, query, ARCHIVE, f"dated_{relation}_")]
