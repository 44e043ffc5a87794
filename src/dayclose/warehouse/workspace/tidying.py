"""Drops the workspaces, loads and saved builds that no run needs any more."""

from collections.abc import Collection
from contextlib import suppress

from psycopg import errors

from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import dates
from dayclose.warehouse.database import Database, column, ident, locked
from dayclose.warehouse.workspace import leases, quarantine, schemas
from dayclose.warehouse.workspace.leases import WORKSPACES, Lease

# A quarantined run is kept while it is its date's last such, and for as long as the date's versions would be.
# A run that is under way is never given up, unless it has been silent for that long.
_IS_OVER = """case
    when state = 'quarantined' then exists (
            select from dayclose.run_states later
            where (later.pipeline, later.business_date) = (runs.pipeline, runs.business_date) and later.id > runs.id
                and later.state = 'quarantined'
                and exists (select from dayclose.loads where run = later.id union all
                    select from dayclose.leases join dayclose.attempts on attempts.id = attempt where run = later.id)
        ) or (
            select count(distinct business_date) from dayclose.publications
            where pipeline = runs.pipeline and business_date > runs.business_date
                and at > (select max(at) from dayclose.events where run = runs.id)
        ) >= %(days)s
    when kind = 'test' and exists (select from dayclose.events where run = runs.id and phase = 'teardown') then true
    when state in ('published', 'superseded') then true
    else coalesce((select max(at) from dayclose.events where run = runs.id), started_at)
        < now() - make_interval(days => %(days)s + 7)
end"""


def drop_finished_workspaces(db: Database, pipeline: Pipeline, *, keep_last: bool = False) -> int:
    """Returns the number of schemas dropped. With `keep_last`, the workspace used last stays for the next date."""
    dropped = 0
    with locked(db, pipeline.name, WORKSPACES):
        found = leases.leases_of(db, pipeline.name)
        over = _runs_that_are_over(db, pipeline, [lease.run for lease in found])
        kept = [leases.standing(found), *(found[-1:] if keep_last or _has_stale_dates(db, pipeline, found) else [])]
        for lease in found:
            is_wanted = lease in kept and lease.kind != "test"
            if not is_wanted and (lease.has_ended or lease.run in over):
                dropped += _drop_workspace(db, pipeline, lease, is_saved=lease.run not in over)
    held = {lease.run for lease in leases.leases_of(db, pipeline.name) if not lease.has_ended}
    rows = db.execute(
        r"""select nspname, case when nspname like 'dayclose\_w%%'
            then (select run from dayclose.attempts where id = number) else number end
        from (select nspname, substr(nspname, 11, 8)::bigint as number from pg_namespace
            where nspname ~ '^dayclose_[lqw]\d{8}' offset 0) spaces
        where nspname !~ '^dayclose_w' or not exists (select from dayclose.leases where workspace = number)"""
    ).fetchall()
    candidates = [run for _, run in rows]
    over = _runs_that_are_over(db, pipeline, candidates) - held
    ours = column(db, "select id from dayclose.runs where pipeline = %s and id = any(%s)", pipeline.name, candidates)
    for schema, run in rows:
        # A workspace with no lease is one of format 1, which nothing can go on in.
        if run in over or (run in ours and schema.startswith("dayclose_w")):
            with suppress(errors.LockNotAvailable):
                db.execute(f"set local lock_timeout = '2s'; drop schema if exists {ident(schema)} cascade")
                dropped += 1
    return dropped


def _runs_that_are_over(db: Database, pipeline: Pipeline, runs: Collection[int]) -> set[int]:
    query = f"select id from dayclose.run_states runs where pipeline = %(name)s and id = any(%(runs)s) and {_IS_OVER}"
    parameters = {"name": pipeline.name, "runs": list(runs), "days": pipeline.retention.days}
    return {run for (run,) in db.execute(query, parameters)} if runs else set()


def _has_stale_dates(db: Database, pipeline: Pipeline, found: list[Lease]) -> bool:
    return len(found) > 1 and "stale" in dates.states_of(db, pipeline.name).values()


def _drop_workspace(db: Database, pipeline: Pipeline, lease: Lease, *, is_saved: bool) -> int:
    with suppress(errors.LockNotAvailable), db.transaction():
        db.execute("set local lock_timeout = '2s'")
        with locked(db, pipeline.name, lease.workspace.helper_schema):
            leases.end_connections(db, lease.workspace)
            if is_saved and lease.state == "quarantined":
                quarantine.save(db, lease)
            return schemas.drop(db, lease.workspace)
    return 0
