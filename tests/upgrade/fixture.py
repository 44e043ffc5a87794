"""What the tests share with make_fixture.py, which says what the fixture holds."""

from pathlib import Path

import psycopg

from dayclose.warehouse.scratch import POSTGRES, conda_programs
from tests.support.project import plain_dbt

FIXTURE = Path(__file__).parent / "format_1"
ANALYST, INTERN = "shop_analyst", "shop_intern"
SALT = "made-up-salt"


def postgres_program(name):
    return conda_programs("postgresql", POSTGRES) / name


def create_readers(server):
    with psycopg.connect(server.uri(), autocommit=True) as db:
        db.execute(f"create role {ANALYST}; create role {INTERN}")


def deliver(shop, day, *orders):
    """Writes the day's file. An order is (id, buyer, amount)."""
    (shop.path / "inbox").mkdir(exist_ok=True)
    lines = ["id,buyer,amount", *(",".join(map(str, order)) for order in orders)]
    (shop.path / "inbox" / f"{day}.csv").write_text("\n".join(lines) + "\n")


def build_plainly(shop, uri, day):
    """Loads the day's file and builds it, as a team without dayclose would."""
    orders = [line.split(",") for line in (shop.path / "inbox" / f"{day}.csv").read_text().splitlines()[1:]]
    with psycopg.connect(uri) as db:
        db.execute("create schema if not exists raw_shop")
        db.execute("create table if not exists raw_shop.orders (id int8, buyer text, amount int8, business_date date)")
        db.cursor().executemany("insert into raw_shop.orders values (%s, %s, %s, %s)", [(*row, day) for row in orders])
    plain_dbt(shop.path / "dbt", uri, "shop", {"business_date": day})


def rows_of_query(db, query):
    """Its columns with their types, and its rows as sorted text."""
    columns = [f"{each.name} {each.type_display}" for each in db.execute(f"select * from ({query}) q").description]
    return {"columns": columns, "rows": sorted(row for (row,) in db.execute(f"select q::text from ({query}) q"))}
