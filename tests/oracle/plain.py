"""What plain dbt leaves when it is run on the published dates in order."""

import tempfile
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from tests.oracle.databases import OWNER, Database
from tests.oracle.project import FIRST_BATCH, OUTSIDE_SNAPSHOT, Code, Project
from tests.support.project import Folder, plain_dbt

SNAPSHOT_CLOCK = """
    {%% macro snapshot_get_time() -%%}
        {%%- if model.name == '%s' -%%} now()::timestamp {%%- else -%%} '%s'::timestamptz::timestamp {%%- endif -%%}
    {%%- endmacro %%}
"""


@dataclass(frozen=True)
class Night:
    """All that one version of a date was built from."""

    day: date
    code: Code
    orders: tuple
    customers: tuple
    rate: int
    customers_before: tuple = ()
    """What the outside table held at earlier runs of the date. Its snapshot goes on from those."""
    refreshes_balances: bool = False


def end_of(day, time_zone):
    return datetime.combine(day, time.max, ZoneInfo(time_zone)).astimezone(UTC)


class PlainDbt:
    """Keeps a database for each history so far, so that only the nights that differ are built."""

    def __init__(self, server, case):
        self.case = case
        empty = Database.create(server)
        empty.prepare(case.features)
        with empty.as_superuser() as db:
            db.execute(f"set role {OWNER}; create schema raw_shop; create schema every_date")
            db.execute(
                "create table raw_shop.orders (id int8, buyer text, amount int8, ordered_at timestamptz, business_date date)"
            )
        self.databases = {(): empty}

    def after(self, nights):
        if nights not in self.databases:
            database = self.after(nights[:-1]).copy()
            self._build(database, nights[-1], nights[-2].day if nights[:-1] else None)
            self.databases[nights] = database
        return self.databases[nights]

    def close(self):
        for database in self.databases.values():
            database.drop()

    def _build(self, database, night, previous_day):
        project = Project(self.case, night.code)
        with database.as_superuser() as db:
            orders = [(*order, night.day) for order in night.orders]
            db.cursor().executemany("insert into raw_shop.orders values (%s, %s, %s, %s, %s)", orders)
        if night.refreshes_balances:
            project.nodes["balances"].config["full_refresh"] = True
        if OUTSIDE_SNAPSHOT in project.nodes:
            for customers in night.customers_before:
                database.load_outside_tables(customers, night.rate)
                self._dbt(database, night, project.files(run_hooks=False), "snapshot", "--select", OUTSIDE_SNAPSHOT)
        database.load_outside_tables(night.customers, night.rate)
        self._dbt(database, night, project.files(), "build", *self._batches(night.day, previous_day))
        with database.as_superuser() as db:
            for name in (name for name, node in project.nodes.items() if node.accumulates_dates):
                db.execute(f"set role {OWNER}; create table if not exists every_date.{name} (like shop.{name})")
                db.execute(f"insert into every_date.{name} select * from shop.{name}")

    def _batches(self, day, previous_day):
        """The clock rule: up to the end of the date, and back to the previous close or by dbt's own lookback of 1."""
        last = end_of(day, self.case.time_zone).date()
        first = FIRST_BATCH
        if previous_day:
            since = end_of(previous_day, self.case.time_zone) + timedelta(microseconds=1)
            first = min(since.date(), last - timedelta(days=1))
        return "--event-time-start", first, "--event-time-end", last + timedelta(days=1)

    def _dbt(self, database, night, files, *command):
        """The clock rule: a snapshot of loaded sources sees the end of the date."""
        now = end_of(night.day, self.case.time_zone)
        with tempfile.TemporaryDirectory() as folder:
            Folder(Path(folder), files | {"macros/clock.sql": SNAPSHOT_CLOCK % (OUTSIDE_SNAPSHOT, now)})
            plain_dbt(Path(folder, "dbt"), database.uri(OWNER), "shop", {"business_date": night.day}, *command)
