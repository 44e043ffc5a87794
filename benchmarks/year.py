"""Fills a ledger with a year of dates, by copying its rows. Only the board can use it, as no table is copied."""

from datetime import date

import psycopg

_OF_RUNS = "run in (table chosen)"
_OF_ATTEMPTS = f"attempt in (select id from dayclose.attempts where {_OF_RUNS})"
# Each table, with its ids, and the rows of it that belong to the runs being copied.
_TABLES = {
    "runs": ("id", "id in (table chosen)"),
    "events": ("id run", _OF_RUNS),
    "attempts": ("id run", _OF_RUNS),
    "plans": ("attempt", _OF_ATTEMPTS),
    "node_results": ("id attempt", _OF_ATTEMPTS),
    "builds": ("attempt", _OF_ATTEMPTS),
    "verdicts": ("attempt build", _OF_ATTEMPTS),
    "publications": ("id run gate", _OF_RUNS),
    "versions": ("publication", f"publication in (select id from dayclose.publications where {_OF_RUNS})"),
}


def repeat_for_a_year(db: psycopg.Connection, day: date) -> None:
    for table, (ids, condition) in _TABLES.items():
        changes = ", ".join(f"'{name}', t.{name} - back * 1000000" for name in ids.split())
        db.execute(
            f"""with chosen as (select id from dayclose.runs where business_date = %(day)s)
            insert into dayclose.{table} overriding system value
            select copied.* from dayclose.{table} t, generate_series(1, 364) back,
                jsonb_populate_record(t, jsonb_build_object('business_date', %(day)s - back, {changes})) copied
            where t.{condition}""",
            {"day": day},
        )
    db.execute("analyze")
