"""The ledger's versions of each relation."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from psycopg.types.json import Jsonb

from dayclose.errors import ConfigError
from dayclose.plan.ownership import Claim
from dayclose.warehouse.database import Database, fetch, scalar
from dayclose.warehouse.shapes import Location, Objects, Shape, digest

ARCHIVE = "dayclose_archive"
HOOK_MADE, PARTITION = "hook", "partition"
"""What a version has as `materialized` if no node built it."""

_NEWEST = 2**62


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
    """None for a loaded source."""
    archive: str | None
    rows_at: int
    """The point at which the archive gives its rows. Versions with the same rows share one."""
    shape: Shape | None
    """None where a rollback took the relation out of the date."""
    row_count: int | None
    pruned: bool = False
    has_definition: bool = True
    """False for format 1, which recorded less of a shape, and once retention has removed it."""
    renames: list[tuple[str, str]] = field(default_factory=list)
    """Of the relation's columns, at any time."""

    @property
    def live(self) -> Location:
        """Where the relation's current rows are."""
        return self.location if self.official else private_table(self.relation)

    @property
    def rows_token(self) -> str:
        """Equal for two versions of an undated table only if their rows are."""
        return f"{self.archive}@{self.rows_at}"


def private_table(relation: int) -> Location:
    """Holds the current rows of a table that is not published."""
    return Location(ARCHIVE, f"live_{relation}")


def _versions(db: Database, relations: str, choice: str, **parameters: object) -> list[Version]:
    rows = db.execute(
        f"""select schema_name, table_name, coalesce(definitions.definition, shape::json),
            array(select array[old_name, new_name] from dayclose.renames where relation = relations.id),
            relation, publication, business_date, official, date_column, coalesce(first_date, '0001-01-01'),
            materialized, archive, coalesce(rows_at, publication), row_count,
            exists (select from dayclose.prunings where publication = chosen.publication), digest is not null
        from dayclose.relations
        cross join lateral (select * from dayclose.versions v where relation = relations.id and {choice}) chosen
        left join {ARCHIVE}.definitions on digest = chosen.definition
        where {relations} order by publication, schema_name, table_name""",
        parameters,
    )
    names = "relation publication business_date official date_column first_date materialized archive rows_at"
    return [
        Version(
            location=Location(schema, table),
            shape=shape and Shape.from_json(shape),
            renames=[(old, new) for old, new in renames],
            **dict(zip([*names.split(), "row_count", "pruned", "has_definition"], rest, strict=True)),
        )
        for schema, table, shape, renames, *rest in rows
    ]


def _by_location(db: Database, pipeline: str, choice: str, **parameters: object) -> dict[Location, Version]:
    choice += " order by business_date desc, publication desc limit 1"
    found = _versions(db, "pipeline = %(pipeline)s", choice, pipeline=pipeline, **parameters)
    return {each.location: each for each in found}


def _existing(found: dict[Location, Version]) -> dict[Location, Version]:
    return {location: each for location, each in found.items() if each.shape and each.shape.kind != "dropped"}


def latest_versions(
    db: Database, pipeline: str, *, before: date = date.max, as_of: int = _NEWEST, with_dropped: bool = False
) -> dict[Location, Version]:
    """Each relation's version on its latest date before the given one, as things stood after a publication."""
    is_current = """business_date < %(before)s and publication <= %(as_of)s and shape is not null and not exists (
        select from dayclose.versions later where (later.relation, later.business_date) = (v.relation, v.business_date)
            and later.publication > v.publication and later.publication <= %(as_of)s)"""
    found = _by_location(db, pipeline, is_current, before=before, as_of=as_of)
    return found if with_dropped else _existing(found)


def versions_at(
    db: Database, pipeline: str, day: date, publication: int, *, with_dropped: bool = False
) -> dict[Location, Version]:
    """A date's relations as they stood after one of its publications."""
    choice = "business_date = %(day)s and publication <= %(publication)s"
    found = _by_location(db, pipeline, choice, day=day, publication=publication)
    return {location: each for location, each in found.items() if each.shape} if with_dropped else _existing(found)


def written_after(db: Database, pipeline: str, day: date, publication: int) -> dict[Location, Version]:
    """The newest version of each relation that a later publication of the date wrote."""
    choice = "business_date = %(day)s and publication > %(publication)s"
    return _by_location(db, pipeline, choice, day=day, publication=publication)


def last_written(db: Database, pipeline: str) -> dict[Location, Version]:
    """Each relation's newest version, whatever its date. It says where a dated table's live rows are."""
    found = _versions(db, "pipeline = %(pipeline)s", "true order by publication desc limit 1", pipeline=pipeline)
    return {each.location: each for each in found}


def last_dated(db: Database, relation: int) -> Version:
    choice = "date_column is not null order by publication desc limit 1"
    (newest,) = _versions(db, "relations.id = %(relation)s", choice, relation=relation)
    return newest


def kept_versions(db: Database, relation: int) -> list[Version]:
    """Those within retention."""
    choice = "shape is not null and not exists (select from dayclose.prunings where publication = v.publication)"
    return _versions(db, "relations.id = %(relation)s", choice, relation=relation)


def version_with_rows(db: Database, rows_token: str) -> Version | None:
    """A version that has these rows and is within retention."""
    archive, _, rows_at = rows_token.partition("@")
    choice = """archive = %(archive)s and coalesce(rows_at, publication) = %(rows_at)s
        and not exists (select from dayclose.prunings where publication = v.publication) limit 1"""
    relation = "relations.id = split_part(%(archive)s, '_', 2)::bigint"
    return next(iter(_versions(db, relation, choice, archive=archive, rows_at=int(rows_at))), None)


def last_changes(db: Database, pipeline: str, *, before: date, as_of: int = _NEWEST) -> dict[Location, int]:
    """For each dated table, the newest publication that changed a date before the given one."""
    rows = db.execute(
        """select schema_name, table_name, publication from dayclose.relations, lateral (
            select publication, date_column from dayclose.versions
            where relation = relations.id and business_date < %s and publication <= %s order by publication desc limit 1
        ) newest where pipeline = %s and date_column is not null""",
        [before, as_of, pipeline],
    )
    return {Location(schema, table): publication for schema, table, publication in rows}


def other_dates_have(db: Database, relation: int, column: str, day: date) -> bool:
    """Whether the current version of any other date has the column."""
    query = """select exists (
        select from (
            select distinct on (business_date) shape from dayclose.versions
            where relation = %s and business_date <> %s order by business_date, publication desc
        ) current, jsonb_array_elements(shape -> 'columns') pair where pair ->> 0 = %s)"""
    return scalar(db, query, relation, day, column)


def claims_on(db: Database, relation: int, first: date, last: date) -> list[Claim]:
    """The claims that reach into a stretch of dates. An undated version that replaced dated ones claims them all."""
    query = """select coalesce(first_date, '0001-01-01') as first, business_date as last, publication
        from dayclose.versions where relation = %s and business_date >= %s
            and (first_date is null or (first_date <= %s and date_column is not null))"""
    return fetch(db, Claim, query, relation, first, last)


def record_versions(db: Database, versions: Iterable[Version]) -> None:
    rows = []
    definitions = {}
    for version in versions:
        outline, name = None, None
        if version.shape:
            outline = Jsonb({"kind": version.shape.kind, "columns": list(version.shape.columns.items())})
            name, definitions[name] = _named(version.relation, version.shape.to_json())
        rows.append(vars(version) | {"shape": outline, "definition": name})
    _store(db, definitions)
    db.cursor().executemany(
        """insert into dayclose.versions values (%(publication)s, %(relation)s, %(business_date)s, %(official)s,
            %(date_column)s, nullif(%(first_date)s, '0001-01-01'::date), %(materialized)s, %(archive)s, %(shape)s,
            %(row_count)s, %(rows_at)s, %(definition)s)""",
        rows,
    )


def store_objects(db: Database, pipeline: str, objects: Objects) -> str:
    """Returns the name by which a publication refers to them."""
    name, text = _named(pipeline, objects.to_json())
    _store(db, {name: text})
    return name


def objects_of(db: Database, publication: int | None) -> Objects:
    query = f"select definition from dayclose.publications join {ARCHIVE}.definitions on digest = objects where id = %s"
    stored = scalar(db, query, publication)
    return Objects.from_json(stored) if stored else Objects()


def _named(owner: object, definition: dict[str, Any]) -> tuple[str, str]:
    """No two pipelines share a definition, so that one's pruning never takes another's."""
    text = json.dumps(definition)
    return digest(owner, text, length=32), text


def _store(db: Database, definitions: dict[Any, str]) -> None:
    db.execute(
        f"""insert into {ARCHIVE}.definitions select * from unnest(%s::text[], %s::text[]::json[])
        on conflict do nothing""",
        [list(definitions), list(definitions.values())],
    )


def publishers_of(db: Database, locations: Iterable[Location]) -> dict[Location, str]:
    """The pipeline that publishes each of these relations, where one does."""
    wanted = list(locations)
    rows = db.execute(
        """select schema_name, table_name, pipeline
        from unnest(%s::text[], %s::text[]) wanted (schema_name, table_name)
        join dayclose.relations using (schema_name, table_name)
        where (select shape ->> 'kind' is distinct from 'dropped' from dayclose.versions
            where relation = relations.id and official order by business_date desc, publication desc limit 1)""",
        [[each.schema for each in wanted], [each.table for each in wanted]],
    )
    return {Location(schema, table): pipeline for schema, table, pipeline in rows}


def require_unclaimed(db: Database, pipeline: str, locations: Iterable[Location]) -> None:
    for location, owner in publishers_of(db, locations).items():
        if owner != pipeline:
            raise ConfigError(
                f"{pipeline}: {location} belongs to the pipeline {owner}; leave it out of publish.select, "
                "or publish it elsewhere"
            )


def relation_ids(db: Database, pipeline: str, locations: Iterable[Location]) -> dict[Location, int]:
    """Registers the relations that are new."""
    query = "select id, schema_name, table_name from dayclose.relations where pipeline = %s"
    ids = {Location(schema, table): relation for relation, schema, table in db.execute(query, [pipeline])}
    insert = "insert into dayclose.relations values (default, %s, %s, %s) returning id"
    return {location: ids.get(location) or scalar(db, insert, pipeline, *location) for location in locations}


def official_tables(db: Database, pipeline: str) -> set[Location]:
    """The relations that dayclose created or adopted for the pipeline."""
    rows = db.execute("select schema_name, table_name from dayclose.relations where pipeline = %s", [pipeline])
    known = publishers_of(db, [Location(*row) for row in rows])
    return {location for location, owner in known.items() if owner == pipeline}
