import subprocess
import sys
from datetime import date, timedelta
from decimal import Decimal

import httpx
import pytest

from dayclose.demo.bank.books import Books, exchange_rates
from dayclose.demo.bank.totals import Totals, true_totals
from dayclose.demo.sandbox import private_bank
from tests.support.project import copy_loads, dayclose, plain_dbt, rows, snapshot, values

DAYS = [date(2026, 1, 30) + timedelta(days=offset) for offset in range(3)]


@pytest.fixture
def bank(warehouse_uri, new_database):
    with private_bank(warehouse_uri=warehouse_uri, core_uri=new_database()) as bank:
        yield bank


def published_totals(db, day):
    query = """
        select (select sum(outstanding_vnd) from bank.mart_loans where business_date = %(day)s),
            (select npl_vnd from bank.mart_npl_ratio where business_date = %(day)s),
            (select sum(deposits_vnd) from bank.mart_branch_balances where business_date = %(day)s),
            (select count(*) from bank.fct_transactions where business_date = %(day)s)
    """
    loans, npl, deposits, transactions = db.execute(query, {"day": day}).fetchone()
    return Totals(loans_vnd=loans, npl_vnd=npl, deposits_vnd=deposits, transactions=transactions)


def test_three_nights_equal_the_books_and_plain_dbt(bank, warehouse, warehouse_uri, new_database):
    plain = new_database()
    for day in DAYS:
        bank.prepare(Books(day))
        dayclose("run", bank.pipeline.folder, "--date", day, *["--verify-lookback"] * (day == DAYS[-1]))
        copy_loads(bank.pipeline, warehouse_uri, plain, day)
        untested = ["build", "--exclude-resource-type", "test"]
        plain_dbt(bank.pipeline.project_dir, plain, "bank", bank.pipeline.vars_for(day), *untested)

    for day in DAYS:
        assert published_totals(warehouse, day) == true_totals(Books(day))
    official, expected = snapshot(warehouse_uri, schemas=["bank"]), snapshot(plain, schemas=["bank"])
    marts = {f"bank.{path.stem}" for path in bank.pipeline.project_dir.glob("models/marts/*/*.sql")}
    assert official == {name: expected[name] for name in marts}
    assert all(table_rows for _, table_rows in official.values())
    assert values(warehouse, "select count(*) from bank.dim_customer_history where valid_to is not null") > [0]

    # The change feed has told of every account that changed since the eve of the first close.
    eve, *nights = (set(Books(day).accounts()) for day in (DAYS[0] - timedelta(days=1), *DAYS))
    columns = "account_no, customer_id, branch_id, currency, status, balance"
    current = set(rows(warehouse, f"select {columns} from bank.dim_accounts"))
    assert current == nights[-1] - eve.intersection(*nights)
    deleted = values(warehouse, "select account_no from raw_bank.accounts where operation = 'D'")
    assert set(deleted) & {account.account_no for account in nights[0] - eve}
    assert values(warehouse, "select min(changed_on) from bank.dim_accounts") < [DAYS[-1]]


@pytest.mark.parametrize(
    ("spoil", "culprits"),
    [
        ("duplicate-customers", ["no_duplicate_customers"]),
        ("short-file", ["payments_match_ledger"]),
        ("failed-test", ["test.bank.loan_products_are_known"]),
        ("model-error", ["model.bank.int_loans_valued"]),
    ],
)
def test_a_spoiled_day_trips_just_its_own_guard(bank, warehouse, spoil, culprits):
    bank.prepare(Books(DAYS[0]), spoil)
    dayclose("run", bank.pipeline.folder, "--date", DAYS[0], expect=3)
    failed = """
        select name from dayclose.checks where status <> 'pass'
        union all select substring(node from '\\w+\\.\\w+\\.\\w+') from dayclose.node_results
        where status in ('fail', 'error')
    """
    assert values(warehouse, failed) == culprits
    assert values(warehouse, "select to_regclass('bank.mart_loans')") == [None]


def test_the_generators_command_spoils_and_repairs(bank):
    inbox, day = bank.pipeline.folder / "inbox", DAYS[0]

    def prepare(*options):
        command = ["prepare", "--core-uri", bank.core_uri, "--inbox", inbox, "--from", str(day), *options]
        subprocess.run([sys.executable, "-m", "dayclose.demo.bank", *command], check=True)
        return snapshot(bank.core_uri), {path.name: path.read_bytes() for path in inbox.iterdir()}

    good = prepare()
    assert prepare("--spoil", "cut-file") != good
    assert "txn_20260130.csv" in dayclose("run", bank.pipeline.folder, "--date", day, expect=3)
    assert list(prepare("--spoil", "not-closed")[0]["public.eod_control"][1]) == [("false", str(day))]
    assert prepare() == good


def test_the_fx_command_serves_rates_until_it_is_terminated():
    command = [sys.executable, "-m", "dayclose.demo.bank", "serve-fx", "--port"]
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = server.stdout.readline().split()[-1]
            rates = httpx.get(f"http://127.0.0.1:{port}/rates/{DAYS[0]}", trust_env=False).json()["rates"]
            second = subprocess.run([*command, port], capture_output=True, text=True)
        finally:
            server.terminate()
    assert {rate["currency"]: Decimal(rate["rate"]) for rate in rates} == exchange_rates(DAYS[0])
    assert second.stderr.startswith(f"error: could not listen on 127.0.0.1:{port}")
    assert server.returncode == 0
