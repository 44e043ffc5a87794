"""Counts the planted faults that the default checks catch in a generated year, and the good days that they flag.

The loads and the ledger are in a private PostgreSQL, and the checks are those that a close runs. Every good day is
published, a flagged one as if waived. Each fault is tried on a copy of a day, and never published.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Any

import psycopg
from psycopg.types.json import Jsonb

from dayclose.checks import run_checks
from dayclose.plan.subject import CheckResult, Subject
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database
from dayclose.warehouse.migrate import migrate
from dayclose.warehouse.scratch import scratch_server

LEARNING_DATES = 28
SOURCES = {
    "payments": {"payment_id": "bigint", "paid_on": "date", "amount": "numeric", "channel": "text", "memo": "text"},
    "balances": {"account_no": "text", "balance": "numeric", "officer": "text"},
    "fx_rates": {"currency": "text", "rate": "numeric", "quoted_on": "date"},
}
FAULTS = {
    "half a file": ("payments", "select * from payments limit (select count(*) / 2 from payments)"),
    "doubled load": ("payments", "select * from payments union all select * from payments"),
    "frozen FX feed": ("fx_rates", "select currency, rate, quoted_on + 1 as quoted_on from previous_rates"),
    "amounts x1000": ("payments", "select payment_id, paid_on, amount * 1000 as amount, channel, memo from payments"),
    "column gone null": ("payments", "select payment_id, paid_on, amount, channel, null::text as memo from payments"),
}


@dataclass(frozen=True, kw_only=True)
class Rhythm:
    weekdays: tuple[float, ...]
    """Monday first. A zero closes the day."""
    month_end: float
    noise: float
    rows: int = 1500
    growth: float = 1.1
    month_end_adds: bool = False
    payday: float = 1
    """On the 25th."""
    persistence: float = 0
    """How much of a day's luck lasts into the next."""
    holidays: int = 0
    """Days at 40% of their volume, of which the calendar knows nothing."""


RHYTHMS = {
    # The checks' constants were chosen on these two, with other seeds than the default.
    "branch": Rhythm(weekdays=(1.15, 1, 1, 1, 1.2, 0.6, 0.4), month_end=1.6, noise=0.06),
    "cards": Rhythm(weekdays=(0.9, 0.9, 0.9, 1, 1.2, 1.5, 1.3), month_end=1.2, noise=0.1, growth=1.5),
    "payroll": Rhythm(weekdays=(1, 1, 1, 1, 1.3, 0.3, 0.15), month_end=3, month_end_adds=True, payday=1.8, noise=0.05),
    "weekdays": Rhythm(weekdays=(1.4, 1.1, 1, 0.9, 0.8, 0, 0), month_end=2.2, noise=0.07, persistence=0.6),
    "startup": Rhythm(weekdays=(1, 1.1, 1.1, 1, 0.9, 0.7, 0.7), month_end=1, noise=0.08, growth=6, rows=400),
    "small": Rhythm(weekdays=(1, 1, 1, 1, 1, 0.5, 0.3), month_end=1.5, noise=0.05, rows=120),
    "erratic": Rhythm(weekdays=(1, 1, 1, 1, 1, 0.8, 0.8), month_end=1.4, noise=0.3),
    "holidays": Rhythm(weekdays=(1.1, 1, 1, 1, 1.1, 0.5, 0.5), month_end=1.8, noise=0.05, holidays=10),
}


@dataclass
class Score:
    good_days: int = 0
    flagged: list[str] = field(default_factory=list)
    planted: Counter[str] = field(default_factory=Counter)
    caught: Counter[str] = field(default_factory=Counter)
    planted_while_learning: int = 0
    caught_while_learning: int = 0


def record_gate(db: Database, pipeline: str, day: date, results: list[CheckResult], *, publish: bool = True) -> None:
    """Leaves in the ledger what a close of the date would."""
    row = db.execute(
        """
        with run as (
            insert into dayclose.runs (pipeline, business_date, key, kind, actor, release)
            values (%(pipeline)s, %(day)s, gen_random_uuid(), 'close', 'benchmark', '') returning id
        ), attempt as (
            insert into dayclose.attempts (run, phase, release) select id, 'gate', '' from run returning id, run
        ), build as (
            insert into dayclose.builds (attempt, schema_readers) select id, '{}' from attempt
        ), verdict as (
            insert into dayclose.verdicts (attempt, build, passed, waived)
            select id, id, %(publish)s, false from attempt
        ), publication as (
            insert into dayclose.publications (pipeline, business_date, run, gate, ordered, waived)
            select %(pipeline)s, %(day)s, run, id, false, false from attempt where %(publish)s
        )
        select id from attempt
        """,
        {"pipeline": pipeline, "day": day, "publish": publish},
    ).fetchone()
    assert row
    db.cursor().executemany(
        "insert into dayclose.checks (attempt, name, status, message, measured) values (%s, %s, %s, %s, %s)",
        [(row[0], result.name, result.status, result.message, Jsonb(result.measured)) for result in results],
    )


def _pipeline(name: str, rhythm: Rhythm) -> Pipeline:
    week = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
    open_days = [day for day, weight in zip(week, rhythm.weekdays, strict=True) if weight]
    settings: dict[str, Any] = {
        "name": name,
        "schedule": {"cron": "0 1 * * *", "calendar": {"days": open_days}},
        "sources": {source: {"file": {"path": source}, "columns": columns} for source, columns in SOURCES.items()},
        "dbt": {},
        "publish": {"schema": name},
    }
    return Pipeline.model_validate(settings)


def _volumes(pipeline: Pipeline, rhythm: Rhythm, chance: Random, days: int) -> Iterator[tuple[date, int]]:
    first = date(2026, 1, 1) + timedelta(days=chance.randrange(365))
    holidays = chance.sample(range(365), rhythm.holidays)
    luck = 0.0
    for offset in range(days):
        day = first + timedelta(days=offset)
        if not (weight := rhythm.weekdays[day.weekday()]):
            continue
        if pipeline.calendar.is_month_end(day):
            weight = weight + rhythm.month_end - 1 if rhythm.month_end_adds else weight * rhythm.month_end
        weight *= (rhythm.payday if day.day == 25 else 1) * (0.4 if offset in holidays else 1)
        luck = rhythm.persistence * luck + math.sqrt(1 - rhythm.persistence**2) * chance.gauss(0, rhythm.noise)
        usual = rhythm.rows * weight * rhythm.growth ** (offset / 365) * math.exp(luck)
        yield day, max(round(chance.gauss(usual, math.sqrt(usual))), 1)


def _load(db: Database, day: date, rows: int, chance: Random) -> None:
    """Amounts are log-normal with a long tail. The FX feed repeats Friday's rates at the weekend."""
    db.execute(f"""
        select setseed({chance.random()});
        truncate payments, balances, previous_rates;
        insert into payments
        select {day:%Y%m%d}000000 + n, '{day}', round(exp(random_normal(5, 1.8))::numeric, 2),
            (array['card', 'atm', 'mobile'])[1 + floor(random() * 3)], case when random() < 0.7 then 'memo ' || n end
        from generate_series(1, {rows}) as n;
        insert into balances
        select n, round((n * n * exp(random_normal(0, 0.3)))::numeric, 2), case when n % 25 = 0 then 'officer' end
        from generate_series(1, {chance.randint(495, 505)}) as n;
        insert into previous_rates select * from fx_rates;
        update fx_rates set quoted_on = '{day}',
            rate = round(rate * exp(random_normal(0, {0.004 * (day.weekday() < 5)}))::numeric, 4)
    """)


def play_year(db: Database, name: str, seed: int, *, days: int = 365, fault_every: int = 3) -> Score:
    rhythm, chance, score = RHYTHMS[name], Random(f"{name} {seed}"), Score()
    pipeline = _pipeline(f"{name}_{seed}", rhythm)
    for table, columns in {**SOURCES, "previous_rates": SOURCES["fx_rates"]}.items():
        definition = ", ".join(f"{column} {kind}" for column, kind in columns.items())
        db.execute(f"drop table if exists {table}; create table {table} ({definition})")
    db.execute("insert into fx_rates select 'C' || n, 2.0 ^ n from generate_series(1, 12) as n")

    def gate(day: date, loads: dict[str, str]) -> list[CheckResult]:
        results = run_checks(db, pipeline, Subject(day=day, vars={}, refs={}, sources={}, loads=loads, date_columns={}))
        assert all(result.status != "error" for result in results), results
        return results

    for index, (day, rows) in enumerate(_volumes(pipeline, rhythm, chance, days)):
        _load(db, day, rows, chance)
        results = gate(day, {source: source for source in SOURCES})
        score.good_days += 1
        if failed := [f"{result.name}: {result.message}" for result in results if result.status == "fail"]:
            score.flagged.append(f"{day} {' | '.join(failed)}")
        for fault, (source, query) in FAULTS.items() if index % fault_every == 1 else ():
            if source == "fx_rates" and day.weekday() >= 5:
                continue
            is_caught = any(result.status == "fail" for result in gate(day, {source: f"({query})"}))
            if index < LEARNING_DATES:
                score.planted_while_learning += 1
                score.caught_while_learning += is_caught
            else:
                score.planted[fault] += 1
                score.caught[fault] += is_caught
        record_gate(db, pipeline.name, day, results)
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--rhythm", choices=RHYTHMS, action="append", help="default: all")
    parser.add_argument("--verbose", action="store_true", help="say why each good day was flagged")
    args = parser.parse_args()
    print(f"| rhythm | good days flagged | {' | '.join(FAULTS)} | all faults, first {LEARNING_DATES} dates |")
    print("|---" * (len(FAULTS) + 3) + "|")
    with scratch_server() as server:
        for name in args.rhythm or RHYTHMS:
            with psycopg.connect(server.create_database(name), autocommit=True) as db:
                migrate(db)
                score = play_year(db, name, args.seed)
            cells = [
                f"{len(score.flagged)}/{score.good_days}",
                *(f"{score.caught[fault]}/{score.planted[fault]}" for fault in FAULTS),
                f"{score.caught_while_learning}/{score.planted_while_learning}",
            ]
            print(f"| {name} | {' | '.join(cells)} |", *(score.flagged if args.verbose else ()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
