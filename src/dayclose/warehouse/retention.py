"""Drops finished workspaces, and the archived rows that retention no longer keeps."""

from datetime import date

from dayclose.plan.retention import retained
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import versions
from dayclose.warehouse.database import Database, column, execute_all, ident, literal, locked
from dayclose.warehouse.versions import ARCHIVE, FROM, UNTIL


def drop_finished_workspaces(db: Database, pipeline: Pipeline) -> int:
    """A quarantined build stays for as long as its date's versions do, even after the date was repaired."""
    schemas = column(
        db,
        r"""select nspname
        from (select nspname, substr(nspname, 11, 8)::bigint as id from pg_namespace
            where nspname ~ '^dayclose_[lw]\d{8}' offset 0) spaces
        left join dayclose.attempts on attempts.id = spaces.id and nspname like 'dayclose\_w%%'
        join dayclose.run_states runs
            on runs.id = case when nspname like 'dayclose\_w%%' then attempts.run else spaces.id end
        where pipeline = %s and (state in ('published', 'superseded') or kind = 'test' and exists (
            select from dayclose.events where run = runs.id and phase = 'teardown'
        ) or (
            select count(distinct business_date) from dayclose.publications
            where pipeline = runs.pipeline and business_date > runs.business_date and at > runs.started_at
        ) >= %s)""",
        pipeline.name,
        pipeline.retention.days,
    )
    for schema in schemas:
        db.execute(f"set local lock_timeout = '2s'; drop schema if exists {ident(schema)} cascade")
    return len(schemas)


def prune_archives(db: Database, pipeline: Pipeline) -> int:
    """Returns the number of publications whose archived rows were removed."""
    with locked(db, pipeline.name):
        publications = db.execute(
            """select id, business_date, publication is not null from dayclose.publications
            left join dayclose.prunings on publication = id where pipeline = %s order by id""",
            [pipeline.name],
        ).fetchall()
        kept = retained([(publication, day) for publication, day, _ in publications], pipeline.retention, date.today())
        candidates = {publication for publication, _, pruned in publications if not pruned} - kept
        if not candidates:
            return 0
        latest = versions.latest_versions(db, pipeline.name).values()
        expired = sorted(candidates - {version.publication for version in latest})
        db.execute("insert into dayclose.prunings (publication) select unnest(%s::bigint[])", [expired])
        _prune_undated(db, expired)
        gone = "in (select publication from dayclose.prunings)"
        execute_all(
            db,
            (
                # A replaced row is needed to read its own version, and to roll back the one that replaced it.
                f"delete from {archive.sql} where {UNTIL} {gone} and ({FROM} is null or {FROM} {gone})"
                for version in latest
                for archive in (versions.dated_archives(db, version.relation) if version.date_column else [])
            ),
        )
        return len(expired)


def _prune_undated(db: Database, expired: list[int]) -> None:
    archives = db.execute(
        """select archive, array_agg(publication) from dayclose.versions
        where publication in (select id from dayclose.publications except select publication from dayclose.prunings)
        group by archive"""
    )
    readers = dict(archives.fetchall())
    touched = "select distinct archive from dayclose.versions where publication = any(%s) and archive is not null"
    execute_all(
        db,
        (
            f"""delete from {ident(ARCHIVE, archive)} where {UNTIL} is not null and not exists (
                select from unnest({literal(readers[archive])}::bigint[]) kept (id)
                where {FROM} <= kept.id and kept.id < {UNTIL})"""
            if archive in readers
            else f"drop table {ident(ARCHIVE, archive)}"
            for archive in column(db, touched, expired)
        ),
    )
