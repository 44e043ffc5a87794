"""dayclose against plain dbt on one machine, as whole processes, on a private PostgreSQL with fsync on."""

import json
import os
import sys
import uuid
from functools import partial
from pathlib import Path

import psycopg
import yaml

from benchmarks.measuring import Sample, measured, print_table, run, take_turns, timed
from benchmarks.projects import day, generate, runs_for, write_pipeline
from dayclose.demo.bank.books import Books
from dayclose.demo.sandbox import private_bank
from dayclose.warehouse.scratch import ScratchServer
from tests.support.project import copy_loads, dayclose, snapshot

PROJECTS = [(12, "layered"), (120, "layered"), (120, "wide"), (120, "deep"), (120, "tested"), (1200, "layered")]
LARGE_MART = """
select n as id, 'account ' || n as name, n % 97 as branch, date '2020-01-01' + n % 2000 as opened_on,
    (n % 99991 + case when n % 100 = 0 then today else 0 end)::numeric(18, 2) as balance
from generate_series(1, 1000000) n, extract(doy from date '{{ var("business_date") }}') today
"""


class Bench:
    """Two empty databases: one for dayclose, and one for plain dbt."""

    def __init__(self, server: ScratchServer, folder: Path, runs: int) -> None:
        self.server, self.runs = server, runs
        self.folder = folder / uuid.uuid4().hex
        self.folder.mkdir()
        self.plain_database = f"plain_{self.folder.name}"
        self.plain = server.create_database(self.plain_database)
        self.warehouse = os.environ["AIRFLOW_CONN_WAREHOUSE"] = self.new_database()

    def new_database(self) -> str:
        return self.server.create_database(f"bench_{uuid.uuid4().hex}")

    def plain_dbt(self, pipeline: Path, schema: str, variables: dict[str, object]) -> Sample:
        """With its defaults: it keeps its parse from one run to the next unless a var changes."""
        target = {"type": "postgres", "host": "127.0.0.1", "port": self.server.port, "user": "postgres", "threads": 4}
        target |= {"password": self.server.password, "dbname": self.plain_database, "schema": schema}
        (self.folder / "profiles.yml").write_text(yaml.dump({"plain": {"target": "prod", "outputs": {"prod": target}}}))
        options = ["--project-dir", pipeline / "dbt", "--profiles-dir", self.folder, "--profile", "plain"]
        return timed(
            "dbt", "build", *options, "--vars", json.dumps(variables, default=str), "--no-send-anonymous-usage-stats"
        )

    def require_same_tables(self, schema: str, *ignore: str) -> None:
        closed, plain = (snapshot(uri, ignore, [schema]) for uri in (self.warehouse, self.plain))
        if not closed or any(plain.get(name) != table for name, table in closed.items()):
            sys.exit("dayclose and plain dbt built different tables")


def build(bench: Bench, models: int, shape: str) -> None:
    pipeline = generate(bench.folder / "pipeline", models, shape)

    def build_phase(turn: int) -> Sample:
        sample = timed("dayclose", "phase", "build", pipeline, "--date", day(turn), "--run", "bench")
        dayclose("skip", pipeline, "--date", day(turn), "--reason", "only the build is timed")
        dayclose("prune", pipeline)
        return sample

    ways = {
        "plain dbt build": lambda turn: bench.plain_dbt(pipeline, "bench", {"business_date": str(day(turn))}),
        "the same, with no vars, so that it need not parse": lambda turn: unchanged(),
        "dayclose phase build": build_phase,
        "dayclose run": lambda turn: timed("dayclose", "run", pipeline, "--date", day(turn)),
    }

    def unchanged() -> Sample:
        os.environ["DBT_TARGET_PATH"] = str(bench.folder / "unchanged")
        try:
            return bench.plain_dbt(pipeline, "bench", {})
        finally:
            del os.environ["DBT_TARGET_PATH"]

    unchanged()
    run("dayclose", "run", pipeline, "--date", day(-1))
    print_table(f"{models} models, {shape}", take_turns(ways, runs_for(models, bench.runs)))
    bench.require_same_tables("bench")


def publish(bench: Bench) -> None:
    pipeline = write_pipeline(bench.folder / "pipeline", "bench", {"models/mart.sql": LARGE_MART})
    run("dayclose", "run", pipeline, "--date", day(-1))

    def phases(turn: int, *names: str) -> Sample:
        with measured() as sample:
            for name in names:
                run("dayclose", "phase", name, pipeline, "--date", day(turn), "--run", "bench")
        return sample

    def build_phase(turn: int) -> Sample:
        sample = phases(turn, "build")
        (model,) = json.loads(dayclose("report", pipeline, "--date", day(turn), "--json"))["runs"][-1]["models"]
        with psycopg.connect(bench.warehouse) as db:
            seconds = "select extract(epoch from %s::timestamptz - %s::timestamptz)::float"
            sample.notes["the model alone, s"] = db.execute(
                seconds, [model["finished_at"], model["started_at"]]
            ).fetchall()[0][0]
        return sample

    ways = {"the build phase": build_phase, "gate and publish": lambda turn: phases(turn, "gate", "publish")}
    print_table("A mart of 1M rows, of which 1% changed", take_turns(ways, bench.runs))


def bank(bench: Bench) -> None:
    """Plain dbt is handed the loads, so only dayclose's time includes reading six sources and the gate."""
    with private_bank(warehouse_uri=bench.warehouse, core_uri=bench.new_database()) as bank:
        pipeline = bank.pipeline

        def close(turn: int) -> Sample:
            bank.prepare(Books(day(turn)))
            return timed("dayclose", "run", pipeline.folder, "--date", day(turn))

        def plain(turn: int) -> Sample:
            copy_loads(pipeline, bench.warehouse, bench.plain, day(turn))
            return bench.plain_dbt(pipeline.folder, "bank", pipeline.vars_for(day(turn)))

        samples = take_turns({"dayclose run": close, "plain dbt build": plain}, bench.runs)
    print_table("The bank example", dict(reversed(samples.items())))
    bench.require_same_tables("bank")


def history(bench: Bench, nights: int = 365) -> None:
    """On the bank example, in two warehouses that take turns. The nights that are not timed run in this process."""
    core, young = bench.new_database(), bench.new_database()
    with private_bank(warehouse_uri=bench.warehouse, core_uri=core) as bank:
        folder = bank.pipeline.folder
        for night in range(nights - 1):
            bank.prepare(Books(day(night)))
            dayclose("run", folder, "--date", day(night))
        os.environ["AIRFLOW_CONN_WAREHOUSE"] = young
        dayclose("run", folder, "--date", day(nights - 2))

        def close(uri: str, turn: int) -> Sample:
            os.environ["AIRFLOW_CONN_WAREHOUSE"], date = uri, day(nights - 1 + turn)
            bank.prepare(Books(date))
            with psycopg.connect(uri, autocommit=True) as db:
                db.execute("vacuum analyze")  # or autovacuum would write during some nights and not others
                db.execute("checkpoint")
                ((position,),) = db.execute("select pg_current_wal_lsn()")
                sample = timed("dayclose", "run", folder, "--date", date)
                ((written,),) = db.execute("select (pg_current_wal_lsn() - %s)::float / 1e6", [position])
            sample.notes["WAL MB"] = written
            return sample

        ways = {"from night 2": partial(close, young), f"from night {nights}": partial(close, bench.warehouse)}
        print_table("The bank, as its history grows", take_turns(ways, bench.runs))
        commands = {
            "dayclose --help": lambda turn: timed("dayclose", "--help"),
            "dayclose status, with a year of dates": lambda turn: timed("dayclose", "status", folder),
        }
        print_table("Commands", take_turns(commands, 5))


def restate(bench: Bench) -> None:
    pipeline = generate(bench.folder / "pipeline", 120)
    dayclose("run", pipeline, "--date", day(0), "--to", day(13))
    model = next(iter(sorted((pipeline / "dbt/models/layer_4").glob("*.sql"))))

    def restate_after_a_fix(turn: int) -> Sample:
        model.write_text(model.read_text().replace("b.amount +", "b.amount + 1 +"))
        return timed("dayclose", "restate", pipeline, "--from", day(0), "--reason", "a fix")

    def fourteen_builds(turn: int) -> Sample:
        with measured() as sample:
            for number in range(14):
                bench.plain_dbt(pipeline, "bench", {"business_date": str(day(number))})
        return sample

    ways = {"dayclose restate": restate_after_a_fix, "14 runs of plain dbt build": fourteen_builds}
    samples = take_turns(ways, bench.runs)
    print_table("Restating 14 dates of 120 models after a one-model fix", dict(reversed(samples.items())))
    bench.require_same_tables("bench")
