"""Random histories end in the tables that plain dbt leaves when the published dates are built in order."""

import os
import random
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count

import pytest

from tests.core.processes import kill_after
from tests.core.shop import FILES, SALES, build_plainly
from tests.support.project import MON, TODAY, snapshot

SEEDS = range(int(os.getenv("DAYCLOSE_ORACLE_SEEDS", "3")))
HISTORY = {
    "models/seen.sql": "select buyer, max(business_date)::timestamp as at from {{ ref('sales') }} group by buyer",
    "snapshots/visits.yml": """
        snapshots: [{name: visits, relation: ref('seen'), config: {unique_key: buyer, strategy: timestamp, updated_at: at}}]
    """,
}


@dataclass(frozen=True)
class Code:
    excluded: str = "nobody"
    columns: int = 0
    models: int = 0

    def files(self):
        columns = "".join(f", amount + {number} as extra_{number}" for number in range(self.columns))
        added = (
            f"{{{{ config(materialized='incremental') }}}} select {TODAY} as day, total from {{{{ ref('summary') }}}}"
        )
        models = {f"models/added_{number}.sql": added for number in range(self.models)}
        return (
            FILES
            | HISTORY
            | models
            | {"models/sales.sql": SALES % (columns, f"buyer is distinct from '{self.excluded}'")}
        )


class Team:
    def __init__(self, shop, seed):
        self.shop, self.chance, self.ids = shop, random.Random(seed), count()
        self.code, self.today = Code(), MON
        self.published = {}  # by date, a stack of (orders, code)
        self.shop.write(self.code.files())

    def orders(self):
        buyers = self.chance.choices(["an", "bo", "chi"], k=self.chance.randint(1, 4))
        return [(next(self.ids), buyer, self.chance.randint(1, 99)) for buyer in buyers]

    def close(self, day):
        orders = self.orders()
        self.shop.close(day, *orders)
        self.published.setdefault(day, []).append((orders, self.code))

    def restate_from(self, first, last=None):
        days = [day for day in sorted(self.published) if day >= first]
        if days:
            self.shop("restate", "--from", days[0], "--to", last or days[0], "--reason", "a rule changed")
        for day in days:
            self.published[day].append((self.published[day][-1][0], self.code))

    def rebuild_stale(self):
        stale = [day for day, state in self.shop.states().items() if state == "stale"]
        if stale:
            self.restate_from(stale[0])

    def good_day(self):
        self.close(self.today)
        self.today += timedelta(days=1)

    def bad_day(self):
        fault = self.chance.choice([(next(self.ids), "dung", 5000), (next(self.ids), "", 1)])
        self.shop.close(self.today, *self.orders(), fault, expect=3)
        if self.chance.random() < 0.5:
            self.shop("skip", "--date", self.today, "--reason", "beyond repair")
            self.today += timedelta(days=1)
        else:
            self.good_day()

    def killed_phase(self):
        orders = self.orders()
        self.shop.deliver(self.today, *orders)
        kill_after(self.chance.random(), "run", self.shop.path, "--date", self.today)
        if self.shop.states().get(self.today) == "published":
            self.published[self.today] = [(orders, self.code)]
        self.good_day()

    def rerun(self):
        """Of any earlier date, a skipped one too."""
        self.close(MON + timedelta(days=self.chance.randrange((self.today - MON).days)))
        self.rebuild_stale()

    def restate(self):
        self.change(excluded=self.chance.choice(["an", "bo", "nobody"]))
        first, last = sorted(self.chance.choices(list(self.published), k=2))
        self.restate_from(first, last)

    def rollback(self):
        day = self.chance.choice(list(self.published))
        self.close(day)
        self.shop("rollback", "--date", day, "--reason", "the first one was right")
        self.published[day].pop()

    def new_column(self):
        self.change(columns=self.code.columns + 1)
        self.good_day()

    def new_model(self):
        self.change(models=self.code.models + 1)
        self.good_day()

    def change(self, **changes):
        self.code = replace(self.code, **changes)
        self.shop.write(self.code.files())


MOVES = ["good_day", "bad_day", "killed_phase", "rerun", "restate", "rollback", "new_column", "new_model"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_history_ends_in_plain_dbts_tables(seed, shop, warehouse_uri, new_database):
    team = Team(shop, seed)
    for move in ["good_day", *team.chance.sample(MOVES * 2, k=7)]:
        print(move)
        getattr(team, move)()

    oracle = new_database()
    for day, versions in sorted(team.published.items()):
        orders, code = versions[-1]
        build_plainly(oracle, day, orders, code.files())
    assert set(shop.states().values()) <= {"published", "skipped"}
    assert snapshot(warehouse_uri) == snapshot(oracle)
