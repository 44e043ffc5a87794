"""Times `dayclose phase ingest` against `psql \\copy` and dlt, on a private PostgreSQL with fsync on.

    python -m benchmarks.ingest [--rows 3000000] [--runs 5] [--memory-rows 30000000] [--no-dlt]

Each time is of a whole process, from its start to its exit. The ways take turns, so a busy machine slows them alike,
and each load is checked against the source's count and total.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import psycopg
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import yaml

import dayclose
from dayclose.warehouse.scratch import POSTGRES, conda_programs, scratch_server

COLUMNS = {
    "txn_id": "bigint",
    "account": "text",
    "booked_on": "date",
    "currency": "text",
    "amount": "numeric(18,2)",
    "memo": "text",
}
SCHEMA = pa.schema(
    zip(COLUMNS, [pa.int64(), pa.string(), pa.date32(), pa.string(), pa.decimal128(18, 2), pa.string()], strict=True)
)
TRANSACTIONS = """
    select n as txn_id, lpad(mod(n * 7919, 99999989)::text, 13, '0') as account,
           date '2026-01-15' - mod(n, 3)::int as booked_on, (array['VND', 'USD', 'EUR'])[1 + mod(n, 3)] as currency,
           ((mod(n * 104729, 1000000007) - 200000000) / 100.0)::numeric(18,2) as amount,
           (array['Chuyển khoản', 'ATM', 'Phí, thẻ', 'POS 4411', null])[1 + mod(n, 5)] as memo
    from (select generate_series(1::bigint, {rows}) as n) as numbers
"""
DLT_PACKAGES = ["dlt[postgres,parquet]==1.31.0", "adbc-driver-postgresql"]
DLT_WAYS = {
    "csv": "dlt, Arrow batches as CSV",
    "parquet": "dlt, Arrow batches as Parquet (ADBC)",
    "import": "dlt, file import (not parsed)",
}
DLT_SETTINGS = {
    "RUNTIME__DLTHUB_TELEMETRY": "false",
    "DATA_WRITER__DISABLE_COMPRESSION": "true",
    "DATA_WRITER__FILE_MAX_ITEMS": "500000",  # several files, which it loads side by side
    "LOAD__DELETE_COMPLETED_JOBS": "true",
}
DLT_SCRIPT = """
import os, sys, tempfile
import dlt, pyarrow as pa, pyarrow.csv

way, schema = sys.argv[1], pa.ipc.read_schema(pa.py_buffer(bytes.fromhex(sys.argv[2])))

@dlt.resource
def txn():
    if way == "import":
        yield dlt.mark.with_file_import("txn.csv", "csv", hints=schema.empty_table())
    else:
        options = pyarrow.csv.ConvertOptions(column_types=schema, strings_can_be_null=True)
        yield from pyarrow.csv.open_csv("txn.csv", pyarrow.csv.ReadOptions(block_size=8 << 20), None, options)

with tempfile.TemporaryDirectory(dir=".") as state:
    warehouse = dlt.destinations.postgres(os.environ["AIRFLOW_CONN_WAREHOUSE"].replace("postgres:", "postgresql:", 1))
    pipeline = dlt.pipeline("bench", pipelines_dir=state, destination=warehouse, dataset_name="loaded")
    pipeline.run(txn(), loader_file_format="parquet" if way == "parquet" else "csv")
"""
# A child's peak memory starts from its parent's, so each command is started by a parent that is nearly empty.
MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
sys.exit(status != 0)
"""
PSQL, CSV = "psql \\copy", "dayclose, CSV"

Command = Sequence[str | Path]


def run(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def phase(*arguments: str) -> Command:
    return [sys.executable, "-m", "dayclose", "phase", *arguments, ".", "--date", "2026-01-15", "--run", "bench"]


def psql(*statements: str) -> Command:
    program = conda_programs("postgresql", POSTGRES) / "psql"
    options = [f"--command={statement}" for statement in statements]
    return [program, "-qX", "-v", "ON_ERROR_STOP=1", *options, os.environ["AIRFLOW_CONN_WAREHOUSE"]]


def write_pipeline() -> None:
    sources = {
        "csv": {"file": {"path": "txn.csv"}},
        "parquet": {"file": {"path": "txn.parquet"}},
        "query": {"connection": "core", "sql": "select * from txn"},
    }
    sources = {name: source | {"columns": dict(COLUMNS)} for name, source in sources.items()}
    pipeline = {"name": "bench", "sources": sources, "dbt": {}, "publish": {"schema": "bench"}}
    Path("pipeline.yaml").write_text(yaml.safe_dump(pipeline, sort_keys=False))
    Path("dbt").mkdir()
    Path("dbt/dbt_project.yml").write_text("name: bench\nprofile: bench\n")


def write_files(core: psycopg.Connection, rows: int) -> tuple[object, ...] | None:
    """Returns the count and the total that each load must have."""
    query = TRANSACTIONS.format(rows=rows)
    run(psql(f"\\copy ({' '.join(query.split())}) to txn.csv csv header encoding 'UTF8'"))
    options = pyarrow.csv.ConvertOptions(column_types=SCHEMA, strings_can_be_null=True)
    with pyarrow.parquet.ParquetWriter("txn.parquet", SCHEMA) as parquet:
        for batch in pyarrow.csv.open_csv("txn.csv", pyarrow.csv.ReadOptions(block_size=32 << 20), None, options):
            parquet.write_batch(batch)
    return core.execute(f"select count(*), sum(amount) from ({query}) as txn").fetchone()


def dlt_commands() -> dict[str, Command]:
    run([sys.executable, "-m", "venv", "dlt-venv"])
    python = Path("dlt-venv/bin/python").absolute()
    run([python, "-m", "pip", "install", "--quiet", *DLT_PACKAGES])
    os.environ.update(DLT_SETTINGS)
    schema = SCHEMA.serialize().to_pybytes().hex()
    return {name: [python, "-c", DLT_SCRIPT, way, schema] for way, name in DLT_WAYS.items()}


def measure(db: psycopg.Connection, command: Command, expected: object) -> tuple[float, float]:
    """Seconds and peak megabytes of one load."""
    db.execute("checkpoint")
    seconds, megabytes = map(float, run([sys.executable, "-S", "-c", MEASURE, *command]).split()[-2:])
    [(table,)] = db.execute("select attrelid::regclass::text from pg_attribute where attname = 'txn_id'").fetchall()
    found = db.execute(f"select count(*), sum(amount) from {table}").fetchone()
    if found != expected:
        sys.exit(f"{table} has the count and total {found}, not {expected}")
    db.execute(f"drop table {table}; drop schema if exists loaded cascade")
    return seconds, megabytes


def report(results: dict[str, list[tuple[float, float]]]) -> None:
    medians = {name: statistics.median(seconds for seconds, _ in runs) for name, runs in results.items()}
    print(f"{'':38}{'median s':>9}{'range s':>14}{'peak MB':>9}{'× psql':>8}{'× dayclose':>12}")
    for name, runs in results.items():
        seconds, megabytes = zip(*runs, strict=True)
        print(
            f"{name:38}{medians[name]:9.2f}{f'{min(seconds):.2f}–{max(seconds):.2f}':>14}{max(megabytes):9.0f}"
            f"{medians[name] / medians[PSQL]:8.2f}{medians[name] / medians[CSV]:12.2f}"
        )


def benchmark(db: psycopg.Connection, core: psycopg.Connection, options: argparse.Namespace) -> None:
    write_pipeline()
    expected = write_files(core, options.rows)
    core.execute(f"create table txn as {TRANSACTIONS.format(rows=options.rows)}")
    core.execute("vacuum freeze analyze txn")
    run(phase("wait"))
    create = f"create table txn ({', '.join(f'{name} {kind}' for name, kind in COLUMNS.items())})"
    commands = {
        PSQL: psql(create, "\\copy txn from txn.csv csv header encoding 'UTF8'"),
        CSV: phase("ingest", "--source=csv"),
        "dayclose, Parquet": phase("ingest", "--source=parquet"),
        "dayclose, SQL": phase("ingest", "--source=query"),
        **({} if options.no_dlt else dlt_commands()),
    }
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(options.runs):
        for name, command in commands.items():
            results[name].append(measure(db, command, expected))
    print(f"{options.rows:,} rows, {Path('txn.csv').stat().st_size / 1e6:.0f} MB of CSV, {options.runs} runs each")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f} over five minutes, this benchmark included")
    report(results)
    if options.memory_rows:
        expected = write_files(core, options.memory_rows)
        for name in (CSV, "dayclose, Parquet"):
            seconds, megabytes = measure(db, commands[name], expected)
            print(f"{name}, {options.memory_rows:,} rows: {seconds:.1f} s, peak {megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=3_000_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--memory-rows", type=int, default=30_000_000, help="0 leaves out the large load")
    parser.add_argument("--no-dlt", action="store_true")
    options = parser.parse_args()
    compileall.compile_dir(dayclose.__path__[0], quiet=1)  # as an installed package is, and dlt will be
    with scratch_server(durable=True) as server, tempfile.TemporaryDirectory(prefix="dayclose-bench-") as folder:
        os.chdir(folder)
        uris = {name: server.create_database(name) for name in ("warehouse", "core")}
        os.environ.update({f"AIRFLOW_CONN_{name.upper()}": uri for name, uri in uris.items()})
        db, core = (psycopg.connect(uri, autocommit=True) for uri in uris.values())
        with db, core:
            benchmark(db, core, options)


if __name__ == "__main__":
    main()
