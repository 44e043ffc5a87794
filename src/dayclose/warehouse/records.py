"""Reads the ledger for people: plain rows, ready to print."""

from datetime import date
from typing import Any

from psycopg.rows import dict_row

from dayclose.warehouse.database import Database

Record = dict[str, Any]


def _records(db: Database, query: str, *parameters: object) -> list[Record]:
    return db.cursor(row_factory=dict_row).execute(query, parameters).fetchall()


def dates(db: Database, pipeline: str, first: date, last: date) -> list[Record]:
    return _dates(db, pipeline, "business_date between %s and %s", first, last)


def notable_dates(db: Database, pipeline: str, last: date, count: int) -> list[Record]:
    """The `count` dates up to `last`, the latest of all, and those in trouble."""
    newest = """select distinct business_date from dayclose.runs
        where pipeline = %s and kind <> 'test' and business_date <= %s order by 1 desc limit %s"""
    choice = f"stale or run_state = 'quarantined' or business_date in ({newest}) or business_date in ({newest})"
    return _dates(db, pipeline, choice, pipeline, last, count, pipeline, date.max, 1)


def _dates(db: Database, pipeline: str, choice: str, *parameters: object) -> list[Record]:
    return _records(
        db,
        f"""select business_date, state, stale, waived, published_at, dates.run, run_state, started_at, phase, message,
            (select count(*) from dayclose.publications
            where (pipeline, business_date) = (dates.pipeline, dates.business_date)) as versions,
            (select min(at) from dayclose.publications
            where (pipeline, business_date) = (dates.pipeline, dates.business_date)) as first_published_at,
            -- The dated tables from which a later publication has taken this date's rows.
            array(select schema_name || '.' || table_name from dayclose.removals
            join dayclose.relations on relations.id = removals.relation
            where (pipeline, removals.business_date) = (dates.pipeline, dates.business_date) and not exists (
                select from dayclose.versions later
                where later.relation = removals.relation and later.publication > removals.publication
                    and dates.business_date between coalesce(first_date, '-infinity') and later.business_date
            ) order by 1) as removed_from,
            -- From the end of the waiting to the publication, for the run that built what is shown.
            (select extract(epoch from published.at - coalesce(max(events.at), runs.started_at))::float
            from dayclose.runs join dayclose.publications published on published.run = runs.id
            left join dayclose.events on events.run = runs.id and (events.phase, status) = ('wait', 'done')
            where runs.id = built.run group by runs.id, published.at) as seconds,
            (select sum(row_count)::bigint from (
                select distinct on (source) row_count from dayclose.loads where run = built.run order by source, id desc
            ) loads) as rows_loaded,
            (select sum(row_count)::bigint from dayclose.versions
            where versions.publication = dates.publication and official and materialized is not null) as rows_published
        from dayclose.dates left join lateral (
            select run from dayclose.attempts where id = (select gate from dayclose.publications where id = publication)
            offset 0  -- or it would read every attempt
        ) built on true
        where pipeline = %s and ({choice}) order by business_date""",
        *(pipeline, *parameters),
    )


def runs(db: Database, pipeline: str, day: date) -> list[Record]:
    return _records(
        db,
        """select id as run, key, kind, state, actor, approver, reason, commit, image, release, started_at,
            phase, message
        from dayclose.run_states where pipeline = %s and business_date = %s order by id""",
        *(pipeline, day),
    )


def events(db: Database, run: int) -> list[Record]:
    return _records(db, "select phase, status, message, image, at from dayclose.events where run = %s order by id", run)


def waivers(db: Database, run: int) -> list[Record]:
    query = "select name, actor, approver, reason, at from dayclose.waivers where run = %s order by id"
    return _records(db, query, run)


def attempts(db: Database, run: int) -> list[Record]:
    query = "select id as attempt, phase, commit, image, release, at from dayclose.attempts where run = %s order by id"
    return _records(db, query, run)


def publications(db: Database, pipeline: str, day: date) -> list[Record]:
    return _records(
        db,
        """with numbered as (
            select *, row_number() over (order by id) as version from dayclose.publications
            where pipeline = %s and business_date = %s
        )
        select version, id as publication, run, at as published_at, waived,
            (select version from numbered restored where restored.id = numbered.restores) as restores,
            (select business_date from dayclose.publications where id = numbered.parent) as built_on,
            version = max(version) over () as current,
            exists (select from dayclose.prunings where publication = id) as pruned
        from numbered order by id""",
        *(pipeline, day),
    )


def row_counts(db: Database, pipeline: str, day: date, publication: int) -> dict[str, int]:
    """Of a date's official tables after one of its publications. A view's rows are not counted."""
    rows = db.execute(
        """select schema_name || '.' || table_name, row_count from dayclose.relations, lateral (
            select * from dayclose.versions where relation = relations.id and business_date = %s and publication <= %s
            order by publication desc limit 1
        ) version
        where pipeline = %s and official and shape is not null and row_count is not null
        order by schema_name, table_name""",
        [day, publication, pipeline],
    )
    return dict(rows.fetchall())
