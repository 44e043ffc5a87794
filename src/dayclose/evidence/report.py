"""Everything on record about one date."""

from datetime import date

from dayclose.errors import ConfigError
from dayclose.plan.critical_path import critical_path
from dayclose.warehouse import attempts, records, runs
from dayclose.warehouse.database import Database
from dayclose.warehouse.migrate import ledger_format
from dayclose.warehouse.records import Record
from dayclose.warehouse.workspace import leases


def status(db: Database, pipeline: str, first: date = date.min, last: date = date.max) -> list[Record]:
    return records.dates(db, pipeline, first, last) if ledger_format(db) else []


def glance(db: Database, pipeline: str, last: date, count: int) -> list[Record]:
    return records.notable_dates(db, pipeline, last, count) if ledger_format(db) else []


def require_begun(db: Database, pipeline: str, day: date) -> Record:
    for state in status(db, pipeline, day, day):
        return state
    raise ConfigError(f"{pipeline} has no run for {day}; dayclose status lists its dates")


def report(db: Database, pipeline: str, day: date) -> Record:
    return {
        "pipeline": pipeline,
        **require_begun(db, pipeline, day),
        "versions": [_version(db, pipeline, day, each) for each in records.publications(db, pipeline, day)],
        "runs": [_run(db, pipeline, each) for each in records.runs(db, pipeline, day)],
    }


def _version(db: Database, pipeline: str, day: date, publication: Record) -> Record:
    return publication | {"tables": records.row_counts(db, pipeline, day, publication["publication"])}


def _run(db: Database, pipeline: str, run: Record) -> Record:
    tries = records.attempts(db, run["run"])
    newest = tries[-1]["attempt"] if tries else None
    build = attempts.last_build(db, run["run"], planned=True)
    models: list[Record] = []
    tests: list[Record] = []
    workspace = None
    if build and build.plan and newest:
        nodes, results = build.plan.graph.nodes, attempts.results_of(db, build.attempt)
        ran = {key: each for key, each in results.items() if not (each.reused or each.status == "skipped")}
        finished = {key: each.finished_at for key, each in ran.items() if each.finished_at and not nodes[key].is_test}
        path = critical_path(build.plan.graph, finished)
        for key, result in results.items():
            entry = {"name": nodes[key].name, "kind": nodes[key].kind, **vars(result), "critical": key in path}
            del entry["sql"]
            (tests if nodes[key].is_test else models).append(entry)
        held = leases.held_by(db, pipeline, run["run"]) if run["state"] != "published" else None
        workspace = held.schema_for(build.plan.publish_schema) if held else None
    return run | {
        "inputs": [
            {"source": load.source, "rows": load.row_count, "kept": not load.table_name, "read": load.inputs}
            for load in runs.loads_of(db, run["run"]).values()
        ],
        "models": models,
        "tests": tests,
        "checks": [vars(check) for check in attempts.checks_of(db, newest)],
        "waivers": records.waivers(db, run["run"]),
        "events": records.events(db, run["run"]),
        "attempts": tries,
        "workspace": workspace,
    }
