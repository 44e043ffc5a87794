"""Nights of projects with real volume, beside plain dbt: seconds, write-ahead log and disk."""

import os
import sys
from collections.abc import Callable

import psycopg

from benchmarks.laptop import Bench
from benchmarks.measuring import Sample, print_table, run, take_turns, timed
from benchmarks.projects import day, write_pipeline
from tests.support.project import dayclose

ADDED, CHANGED, CUSTOMERS = 20_000, 2_000, 200_000

_SINCE = "{% if is_incremental() %} where updated_at > (select max(updated_at) from {{ this }}) {% endif %}"
_INDEXES = "indexes=[{'columns': ['id'], 'unique': true}, {'columns': ['updated_at']}]"
_SOURCES = "sources: [{name: app, schema: app, tables: [{name: events}, {name: customers}]}"

# A staging view over a table that another tool loads, a merged fact, a snapshot, a table and a view.
ORDINARY = {
    "models/sources.yml": _SOURCES + "]",
    "models/stg_events.sql": "{{ config(materialized='view') }} select * from {{ source('app', 'events') }}",
    "models/fact.sql": f"""
        {{{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id', {_INDEXES}) }}}}
        select * from {{{{ ref('stg_events') }}}} {_SINCE}""",
    "snapshots/customer_history.sql": """{% snapshot customer_history %}
        {{ config(unique_key='id', strategy='timestamp', updated_at='updated_at') }}
        select * from {{ source('app', 'customers') }} {% endsnapshot %}""",
    "models/totals.sql": "select status, count(*) as events, sum(amount) as amount from {{ ref('fact') }} group by 1",
    "models/report.sql": "{{ config(materialized='view') }} select * from {{ ref('totals') }} where events > 0",
    "tests/on_demand.sql": "select from {{ ref('totals') }} where {{ var('spoiled', 'false') }}",
}

# The other strategies, a loaded source, and a large table that is made anew with the time of the run in each row.
VARIED = ORDINARY | {
    "models/sources.yml": _SOURCES + ", {name: raw, schema: raw_bench, tables: [{name: payments}]}]",
    "models/fact.sql": ORDINARY["models/fact.sql"].replace("'merge'", "'delete+insert'"),
    "models/appended.sql": f"""{{{{ config(materialized='incremental', incremental_strategy='append') }}}}
        select id, amount, updated_at from {{{{ ref('stg_events') }}}} {_SINCE}""",
    "models/unindexed.sql": f"""{{{{ config(materialized='incremental', unique_key='id') }}}}
        select id, status, updated_at from {{{{ ref('stg_events') }}}} {_SINCE}""",
    "models/stg_payments.sql": "{{ config(materialized='view') }} select * from {{ source('raw', 'payments') }}",
    "models/paid.sql": """{{ config(materialized='incremental', incremental_strategy='delete+insert') }}
        select * from {{ ref('stg_payments') }} where business_date = '{{ var("business_date") }}'""",
    "models/by_customer.sql": """select customer_id, count(*) as events, sum(amount) as amount, current_timestamp as at
        from {{ ref('fact') }} group by 1""",
}
_PAYMENTS = {"file": {"path": "inbox/{date}.csv"}, "columns": {"id": "bigint", "amount": "numeric(18,2)"}}

_EVENTS = """select n, n % {customers}, (n % 99991)::numeric(18, 2), (array['new', 'paid', 'void'])[n % 3 + 1],
    md5(n::text), {at} from generate_series({first}::bigint, {last}) n"""
_SIZE = """select coalesce(sum(pg_total_relation_size(c.oid)), 0)::float / 1e6
    from pg_class c join pg_namespace n on n.oid = relnamespace where relkind in ('r', 'm') and nspname ~ %s"""


class Nights:
    """One project in two databases whose sources change alike."""

    def __init__(self, bench: Bench, files: dict[str, str], rows: int) -> None:
        self.bench, self.rows, self.night, self.has_loads = bench, rows, 0, "models/paid.sql" in files
        spec = {"sources": {"payments": _PAYMENTS}, "default_checks": False} if self.has_loads else {}
        self.pipeline = write_pipeline(bench.folder / "pipeline", "bench", files, **spec)
        events = _EVENTS.format(
            customers=CUSTOMERS, first=1, last=rows, at="timestamp '2025-01-01' + n * interval '100 ms'"
        )
        self.in_both(f"""create schema app; create schema raw_bench;
            create table app.events (id, customer_id, amount, status, note, updated_at) as {events};
            create index on app.events (updated_at); alter table app.events add primary key (id);
            create table app.customers as select n as id, 'customer ' || n as name, n % 5 as tier,
                timestamp '2025-01-01' as updated_at from generate_series(1, {CUSTOMERS}) n""")
        if self.has_loads:
            _execute(bench.plain, "create table raw_bench.payments (id int8, amount numeric(18,2), business_date date)")
        self._deliver()

    def in_both(self, sql: str) -> None:
        for uri in (self.bench.warehouse, self.bench.plain):
            _execute(uri, sql)

    def next_night(self) -> None:
        self.night += 1
        at, step = f"timestamp '{day(self.night)}'", self.rows // CHANGED
        added = _EVENTS.format(customers=CUSTOMERS, first=self.rows + 1, last=self.rows + ADDED, at=at)
        self.in_both(f"""insert into app.events {added};
            update app.events set amount = amount + 1, updated_at = {at}
            where id in (select generate_series({self.night}, {self.rows}, {step}));
            update app.customers set tier = tier + 1, updated_at = {at} where id % 1000 = {self.night}""")
        self.rows += ADDED
        self._deliver()

    def _deliver(self) -> None:
        if self.has_loads:
            (self.pipeline / "inbox").mkdir(exist_ok=True)
            lines = "".join(f"{number},{number % 997}\n" for number in range(1, ADDED + 1))
            (self.pipeline / f"inbox/{day(self.night)}.csv").write_text(f"id,amount\n{lines}")
            payments = f"select n, n % 997, '{day(self.night)}' from generate_series(1, {ADDED}) n"
            _execute(self.bench.plain, f"insert into raw_bench.payments {payments}")

    def plain(self) -> Sample:
        variables: dict[str, object] = {"business_date": str(day(self.night))}
        return _with_wal(self.bench.plain, lambda: self.bench.plain_dbt(self.pipeline, "bench", variables))

    def command(self, name: str, *arguments: object) -> Sample:
        return _with_wal(self.bench.warehouse, lambda: timed("dayclose", name, self.pipeline, *arguments))

    def close(self) -> Sample:
        return self.command("run", "--date", day(self.night))

    def require_same_rows(self) -> None:
        """By checksum, since the tables do not fit in memory."""
        tables = "select tablename from pg_tables where schemaname = 'bench' and tablename <> 'by_customer'"
        for (table,) in _execute(self.bench.plain, tables):
            checksum = f"select count(*), sum(hashtext(whole::text)) from bench.{table} whole"
            if _execute(self.bench.plain, checksum) != _execute(self.bench.warehouse, checksum):
                sys.exit(f"dayclose and plain dbt built different rows of {table}")


def _execute(uri: str, sql: str, *parameters: object) -> list[tuple]:
    with psycopg.connect(uri, autocommit=True) as db:
        cursor = db.execute(sql, parameters or None)
        return cursor.fetchall() if cursor.description else []


def _with_wal(uri: str, way: Callable[[], Sample]) -> Sample:
    _execute(uri, "vacuum analyze")  # or autovacuum would write during some nights and not others
    _execute(uri, "checkpoint")
    ((position,),) = _execute(uri, "select pg_current_wal_lsn()")
    sample = way()
    ((sample.notes["WAL MB"],),) = _execute(uri, "select (pg_current_wal_lsn() - %s)::float / 1e6", position)
    return sample


def nights(bench: Bench, files: dict[str, str], rows: int) -> None:
    project, title = Nights(bench, files, rows), f"{rows / 1e6:g}M rows"
    first = {"plain dbt build": [project.plain()], "dayclose run": [project.close()]}
    print_table(f"The first night, {title}; one run", first)

    def plain_night(turn: int) -> Sample:
        project.next_night()
        return project.plain()

    def after_a_quarantine(turn: int) -> Sample:
        plain_night(turn)
        dayclose("run", project.pipeline, "--date", day(project.night), "--vars", '{"spoiled": "true"}', expect=3)
        return project.close()

    def rollback(turn: int) -> Sample:
        # So that the version to undo differs by a night's worth of rows.
        spoil = f"update app.events set amount = amount + {{}} where updated_at = '{day(project.night)}'"
        _execute(bench.warehouse, spoil.format(1))
        run("dayclose", "run", project.pipeline, "--date", day(project.night))
        _execute(bench.warehouse, spoil.format(-1))
        return project.command("rollback", "--date", day(project.night), "--reason", "timed")

    def after_a_rollback(turn: int) -> Sample:
        plain_night(turn)
        return project.close()

    ways = {
        "plain dbt build": plain_night,
        "dayclose run": lambda turn: project.close(),
        "the night after a quarantined one": after_a_quarantine,
        "dayclose rollback": rollback,
        "the night after that": after_a_rollback,
    }
    print_table(f"A night of {ADDED + CHANGED:,} changed rows, {title}", take_turns(ways, bench.runs))
    project.require_same_rows()
    plain, ours = (_execute(uri, _SIZE, "bench$|^dayclose")[0][0] for uri in (bench.plain, bench.warehouse))
    archive = _execute(bench.warehouse, _SIZE, "^dayclose_archive")[0][0]
    print(f"\nDisk: {ours:,.0f} MB, {archive:,.0f} of them archive, against {plain:,.0f} MB: {ours / plain:.2f} times")


def adoption(bench: Bench) -> None:
    project = Nights(bench, ORDINARY, 4_000_000)
    samples = {"plain dbt's first build": [project.plain()]}
    project.next_night()
    bench.warehouse = os.environ["AIRFLOW_CONN_WAREHOUSE"] = bench.plain
    samples["dayclose adopt"] = [project.command("adopt", "--as-of", day(0))]
    samples["the first close after it"] = [project.close()]
    print_table("Adopting 4M rows; one run", samples)
