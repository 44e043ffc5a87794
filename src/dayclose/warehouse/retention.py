"""Removes the archived rows and definitions that retention no longer keeps."""

from datetime import date

from dayclose.plan.retention import retained
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import archive, changes
from dayclose.warehouse.archive import FROM, UNTIL
from dayclose.warehouse.catalog.relations import columns_of
from dayclose.warehouse.changes import COUNT
from dayclose.warehouse.database import Database, column, execute_all, idents, literal, locked
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.versions import ARCHIVE

_PRUNED = "in (select publication from dayclose.prunings)"
# Adding up reads all the entries between two kept versions, so it waits until this share of them is new.
_SHARE_WORTH_ADDING_UP = 1 / 8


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
        kept_dates = sorted({day for publication, day, _ in publications if publication in kept})
        expired = sorted(candidates - _still_shown(db, candidates, kept_dates)) if candidates else []
        if not expired:
            return 0
        db.execute("insert into dayclose.prunings (publication) select unnest(%s::bigint[])", [expired])
        _prune_logs(db, expired)
        _prune_dated(db, expired)
        _prune_definitions(db, expired)
        return len(expired)


def _still_shown(db: Database, candidates: set[int], kept_dates: list[date]) -> set[int]:
    """The publications with a version that no newer one had replaced on a date that is kept, or has replaced yet."""
    query = """select publication from dayclose.versions v, lateral (
            select min(business_date) as replaced_on from dayclose.versions later
            where later.relation = v.relation and later.shape is not null
                and (later.business_date, later.publication) > (v.business_date, v.publication)
        ) next
        where publication = any(%s) and shape ->> 'kind' is distinct from 'dropped' and shape is not null
            and (replaced_on is null or exists (
                select from unnest(%s::date[]) kept where kept >= business_date and kept < replaced_on))"""
    return set(column(db, query, list(candidates), kept_dates))


def _prune_logs(db: Database, expired: list[int]) -> None:
    rows = db.execute(
        f"""select archive, array(
            select distinct coalesce(rows_at, publication) from dayclose.versions kept
            where (kept.relation, kept.archive) = (touched.relation, touched.archive) and not publication {_PRUNED}
            order by 1
        ) from (
            select distinct relation, archive from dayclose.versions where publication = any(%s) and archive is not null
        ) touched""",
        [expired],
    ).fetchall()
    for name, points in rows:
        log = Location(ARCHIVE, name)
        if points:
            _compact(db, log, points)
        else:
            db.execute(f"drop view if exists {archive.live_view(name).sql} cascade; drop table {log.sql} cascade")


def _compact(db: Database, log: Location, points: list[int]) -> None:
    """Deletes the entries that count for no kept version, and adds up those that count for the same ones."""
    stretches: dict[tuple[int, int, bool], list[tuple[int, int | None, int]]] = {}
    for first, until, count in db.execute(f"select {FROM}, {UNTIL}, count(*) from {log.sql} group by 1, 2"):
        covered = [point for point in points if first <= point and (until is None or point < until)]
        key = (covered[0], covered[-1], until is None) if covered else (0, 0, False)
        stretches.setdefault(key, []).append((first, until, count))
    for key, groups in stretches.items():
        entries = " or ".join(
            f"({FROM} = {first} and {UNTIL} is not distinct from {literal(until)}::bigint)"
            for first, until, _ in groups
        )
        counts = sorted(count for _, _, count in groups)
        if key == (0, 0, False):
            db.execute(f"delete from {log.sql} where {entries}")
        elif sum(counts[:-1]) > counts[-1] * _SHARE_WORTH_ADDING_UP:
            columns = columns_of(db, [log])[log]
            columns = {name: kind for name, kind in columns.items() if name not in (FROM, UNTIL, COUNT)}
            names, (first, until, _) = idents([*columns, COUNT]), groups[0]
            db.execute(
                f"""with old as (delete from {log.sql} where {entries} returning {names})
                insert into {log.sql} ({names}, {FROM}, {UNTIL})
                select *, {first}, {literal(until)}::bigint
                from ({changes.net(["select * from old"], columns)}) added_up"""
            )


def _prune_dated(db: Database, expired: list[int]) -> None:
    query = "select distinct relation from dayclose.versions where publication = any(%s) and archive is null"
    execute_all(
        db,
        (
            # A replaced row is needed to read its own version, and to roll back the one that replaced it.
            f"delete from {table.sql} where {UNTIL} {_PRUNED} and ({FROM} is null or {FROM} {_PRUNED})"
            for relation in column(db, f"{query} and date_column is not null", expired)
            for table in archive.dated_archives(db, relation)
        ),
    )


def _prune_definitions(db: Database, expired: list[int]) -> None:
    """A dated table's rows outlive retention, and so does its definition."""
    db.execute(
        f"""delete from {ARCHIVE}.definitions where digest in (
            select definition from dayclose.versions where publication = any(%(expired)s) and date_column is null
            union select objects from dayclose.publications where id = any(%(expired)s)
        ) and digest not in (
            select definition from dayclose.versions where definition is not null and publication in (
                select id from dayclose.publications except select publication from dayclose.prunings
            )
            union select objects from dayclose.publications where objects is not null and not id {_PRUNED}
        )""",
        {"expired": expired},
    )
