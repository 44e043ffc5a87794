"""The versions of each kept table, and where their rows are.

An undated table's versions share an archive in which each row carries the publications from and until which it
was there, so a night stores only the rows that changed. A dated table's current rows are only in its live table,
and move to an archive when their date is replaced.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from psycopg.types.json import Jsonb

from dayclose.errors import ConfigError, Refused
from dayclose.plan.ownership import Claim, owners
from dayclose.warehouse.database import Database, column, ident, literal, scalar
from dayclose.warehouse.shapes import Location, Shape, describe, projection

ARCHIVE = "dayclose_archive"
FROM, UNTIL = "dayclose_from", "dayclose_until"
HIGH, LOW = "dayclose_hash_high", "dayclose_hash_low"


@dataclass(frozen=True, kw_only=True)
class Version:
    relation: int
    location: Location
    publication: int
    business_date: date
    official: bool
    date_column: str | None
    first_date: date
    materialized: str | None
    archive: str | None
    shape: Shape | None
    row_count: int
    pruned: bool = False

    @property
    def live(self) -> Location:
        """Where a dated table's current rows are."""
        return self.location if self.official else private_table(self.relation)


def private_table(relation: int) -> Location:
    """Holds the current rows of a dated table that is not published."""
    return Location(ARCHIVE, f"live_{relation}")


_IS_CURRENT = """shape is not null and not exists (
    select from dayclose.versions later
    where (later.relation, later.business_date) = (v.relation, v.business_date)
        and later.publication > v.publication)"""


def _versions(db: Database, relations: str, choice: str, *parameters: object) -> list[Version]:
    rows = db.execute(
        f"""select schema_name, table_name, shape, relation, publication, business_date, official, date_column,
            coalesce(first_date, '0001-01-01'), materialized, archive, row_count,
            exists (select from dayclose.prunings where publication = chosen.publication)
        from dayclose.relations,
            lateral (select * from dayclose.versions v where relation = relations.id and {choice}) chosen
        where {relations} order by publication, schema_name, table_name""",
        parameters,
    )
    names = "relation publication business_date official date_column first_date materialized archive row_count pruned"
    return [
        Version(
            location=Location(schema, table),
            shape=shape and Shape.from_json(shape),
            **dict(zip(names.split(), rest, strict=True)),
        )
        for schema, table, shape, *rest in rows
    ]


def _by_location(db: Database, pipeline: str, choice: str, *parameters: object) -> dict[Location, Version]:
    choice += " order by business_date desc, publication desc limit 1"
    return {each.location: each for each in _versions(db, "pipeline = %s", choice, *parameters, pipeline)}


def latest_versions(db: Database, pipeline: str, *, before: date = date.max) -> dict[Location, Version]:
    """Each table's current version on its latest date before the given one."""
    return _by_location(db, pipeline, f"business_date < %s and {_IS_CURRENT}", before)


def versions_at(db: Database, pipeline: str, day: date, publication: int) -> dict[Location, Version]:
    """A date's tables as they stood after one of its publications."""
    found = _by_location(db, pipeline, "business_date = %s and publication <= %s", day, publication)
    return {location: version for location, version in found.items() if version.shape}


def written_after(db: Database, pipeline: str, day: date, publication: int) -> dict[Location, Version]:
    """The newest version of each table that a later publication of the date wrote."""
    return _by_location(db, pipeline, "business_date = %s and publication > %s", day, publication)


def last_written(db: Database, pipeline: str) -> dict[Location, Version]:
    """Each table's newest version, whatever its date. It says where a dated table's live rows are."""
    choice = "true order by publication desc limit 1"
    return {each.location: each for each in _versions(db, "pipeline = %s", choice, pipeline)}


def claims_on(db: Database, relation: int, first: date, last: date) -> list[Claim]:
    """The claims that reach into a stretch of dates. An undated version that replaced dated ones claims them all."""
    rows = db.execute(
        """select coalesce(first_date, '0001-01-01'), business_date, publication from dayclose.versions
        where relation = %s and business_date >= %s
            and (first_date is null or (first_date <= %s and date_column is not null))""",
        [relation, first, last],
    )
    return [Claim(*row) for row in rows]


def is_live(db: Database, version: Version) -> bool:
    """Whether a dated version's rows are still those of its date."""
    claims = claims_on(db, version.relation, version.business_date, version.business_date)
    return max(claim.publication for claim in claims) == version.publication


def record_versions(db: Database, versions: Iterable[Version]) -> None:
    db.cursor().executemany(
        """insert into dayclose.versions values (%(publication)s, %(relation)s, %(business_date)s, %(official)s,
            %(date_column)s, nullif(%(first_date)s, '0001-01-01'::date), %(materialized)s, %(archive)s, %(shape)s,
            %(row_count)s)""",
        [vars(each) | {"shape": each.shape and Jsonb(each.shape.to_json())} for each in versions],
    )


def require_unclaimed(db: Database, pipeline: str, locations: list[Location]) -> None:
    others = "select pipeline, schema_name, table_name from dayclose.relations where pipeline <> %s"
    for owner, *name in db.execute(others, [pipeline]):
        if Location(*name) in locations:
            raise ConfigError(f"{pipeline}: {Location(*name)} belongs to the pipeline {owner}; publish it elsewhere")


def relation_ids(db: Database, pipeline: str, locations: list[Location]) -> dict[Location, int]:
    """Registers the tables that are new. A table belongs to one pipeline."""
    require_unclaimed(db, pipeline, locations)
    query = "select id, schema_name, table_name from dayclose.relations where pipeline = %s"
    ids = {Location(schema, table): relation for relation, schema, table in db.execute(query, [pipeline])}
    insert = "insert into dayclose.relations values (default, %s, %s, %s) returning id"
    return {location: ids.get(location) or scalar(db, insert, pipeline, *location) for location in locations}


def official_tables(db: Database, pipeline: str) -> set[Location]:
    """The tables that dayclose created or adopted for the pipeline."""
    query = """select schema_name, table_name from dayclose.relations
        where pipeline = %s and exists (select from dayclose.versions where relation = id and official)"""
    return {Location(*row) for row in db.execute(query, [pipeline])}


def between(date_column: str, first: date, last: date) -> str:
    if first == last:
        return f"{ident(date_column)} = {literal(last.isoformat())}"
    return f"{ident(date_column)} between {literal(first.isoformat())} and {literal(last.isoformat())}"


def live_columns(db: Database, version: Version) -> dict[str, str]:
    if shape := describe(db, [version.live]).get(version.live):
        return shape.columns
    raise Refused(
        f"{version.live} held the published dates of {version.location}, and was dropped outside dayclose; "
        "restore it from a backup or, for a model, run the latest date with --full-refresh"
    )


def live_rows(db: Database, version: Version, condition: str, columns: Mapping[str, str]) -> str:
    """A query for current rows of a dated table, given its last written version."""
    return f"select {projection(live_columns(db, version), columns)} from {version.live.sql} where {condition}"


def rows_of(db: Database, version: Version, columns: Mapping[str, str] | None = None) -> str:
    """A query for a version's rows: for a dated table, those of the version's own date."""
    assert version.shape
    columns = columns or version.shape.columns
    if version.date_column:
        day = version.business_date
        return claimed_rows(db, version, [Claim(day, day, version.publication)], columns)
    assert version.archive
    return (
        f"select {projection(version.shape.columns, columns)} from {ident(ARCHIVE, version.archive)} "
        f"where {FROM} <= {version.publication} and ({UNTIL} is null or {UNTIL} > {version.publication})"
    )


def claimed_rows(db: Database, version: Version, claims: list[Claim], columns: Mapping[str, str]) -> str:
    """A query for the rows that publications wrote for stretches of dates, whether replaced since or not."""
    date_column = version.date_column
    assert date_column
    history = claims_on(db, version.relation, min(claims).first, max(claims).last)
    current = [
        between(date_column, stretch.first, stretch.last)
        for claim in claims
        for stretch in owners(history, claim.first, claim.last)
        if stretch.publication == claim.publication
    ]
    replaced = " or ".join(
        f"({FROM} = {claim.publication} and {between(date_column, claim.first, claim.last)})" for claim in claims
    )
    choice = "date_column is not null order by publication desc limit 1"
    (newest,) = _versions(db, "relations.id = %s", choice, version.relation)
    queries = [live_rows(db, newest, " or ".join(current), columns)] if current else []
    queries += [
        f"select {projection(shape.columns, columns)} from {archive.sql} where {replaced}"
        for archive, shape in describe(db, dated_archives(db, version.relation)).items()
        if date_column in shape.columns
    ]
    return " union all ".join(queries) or f"select {projection({}, columns)} where false"


def dated_archives(db: Database, relation: int | None = None) -> list[Location]:
    query = "select tablename from pg_tables where schemaname = %s and starts_with(tablename, %s) order by 1"
    prefix = f"dated_{relation}_" if relation else "dated_"
    return [Location(ARCHIVE, name) for name in column(db, query, ARCHIVE, prefix)]
