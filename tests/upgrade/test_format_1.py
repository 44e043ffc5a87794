"""A warehouse that commit 3c38a6b wrote opens whole and goes on, and its next close ends the leaks that it holds."""

import json
from datetime import date, timedelta

import psycopg
import pytest

from dayclose.evidence.diff import tables_of
from dayclose.spec.loader import load_pipeline
from dayclose.warehouse.migrate import migrate
from tests.support.project import FRI, MON, THU, TUE, WED, rows, snapshot, values
from tests.upgrade.fixture import ANALYST, FIXTURE, INTERN, SALT, build_plainly, deliver, rows_of_query

ANSWERS = json.loads((FIXTURE / "answers.json").read_text())
PUBLISHED_VERSIONS = [key for key in ANSWERS["versions"] if "quarantined" not in key]
SAT = FRI + timedelta(days=1)
DENIED = "denied"
CLOCK_COLUMNS = ("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to")
LEAKS = [f"select buyer, balance from shop.{name}" for name in ("with_policy", "revoked", "one_column", "masked")]
LEAKS += [f"select business_date, buyer from shop.{name}" for name in ("dated_with_policy", "incremental_revoked")]
# These cannot be published as views: a user's view rests on the one's table, and the other reads an outside table.
STILL_FROZEN = ["select buyer, balance from shop.masked_under_a_view", "select name, email from shop.masked_outside"]
THROUGH_A_USERS_VIEW = "select buyer, balance from bi.on_top"


def read_as(uri, role, query):
    with psycopg.connect(uri) as db:
        db.execute(f"set role {role}")
        try:
            return sorted(rows(db, query), key=str)
        except psycopg.errors.InsufficientPrivilege:
            return DENIED


def published(uri):
    """Without the private model, the closed views and the clock's values, but with a snapshot's current rows."""
    found = snapshot(uri, CLOCK_COLUMNS, ["shop", "raw_shop"])
    for name in ("private_nights", "masked_under_a_view", "masked_outside"):
        found.pop(f"shop.{name}", None)
    with psycopg.connect(uri) as db:
        for table, columns in (("balance_history", "buyer, balance"), ("people_history", "name, tier")):
            found[f"current {table}"] = sorted(
                rows(db, f"select {columns} from shop.{table} where dbt_valid_to is null")
            )
    return found


def plain_through(restore, shop, *days):
    uri = restore("plain")
    for day in days:
        build_plainly(shop, uri, day)
    return uri


def assert_old_versions_are_whole(shop, db, keys):
    """Asks what `dayclose sql` asks, but for all tables at once."""
    pipeline = load_pipeline(shop.path)
    for key in keys:
        day, version = key.split()
        expected = {table: ANSWERS["results"][index] for table, index in ANSWERS["versions"][key].items()}
        if not expected:
            error = shop("sql", "--date", day, "--version", version, "--table", "balances", expect=2)
            assert "retention has removed" in error, key
            continue
        tables = tables_of(db, pipeline, date.fromisoformat(day), int(version))
        assert {str(table): rows_of_query(db, each.query) for table, each in tables.items()} == expected, key


def assert_no_leak(uri, plain):
    for query in [*LEAKS, "select buyer from shop.one_column", "select * from shop.summary"]:
        for role in (INTERN, ANALYST):
            assert read_as(uri, role, query) == read_as(plain, role, query), (role, query)
    for query in STILL_FROZEN:
        assert read_as(uri, INTERN, query) == DENIED, query
    assert read_as(uri, INTERN, THROUGH_A_USERS_VIEW) == []


def test_every_version_of_every_table_has_the_rows_that_it_had(shop, warehouse, warehouse_uri):
    before = snapshot(warehouse_uri)
    migrate(warehouse)
    assert snapshot(warehouse_uri) == before
    assert_old_versions_are_whole(shop, warehouse, PUBLISHED_VERSIONS)


def test_status_is_the_same_as_the_first_command(shop):
    for new, old in zip(shop.json("status"), ANSWERS["status"], strict=True):
        assert old.items() <= new.items()


def test_report_works_as_the_first_command(shop, tmp_path):
    report = shop.json("report", "--date", THU)
    assert [run["kind"] for run in report["runs"]] == ["close", "close", "rollback"]
    assert len(report["versions"]) == 3
    for day in (each["business_date"] for each in ANSWERS["status"]):
        assert day in shop("report", "--date", day)
    shop("report", "--date", FRI, "--html", tmp_path / "report.html")
    assert "not_too_large" in (tmp_path / "report.html").read_text()


def test_diff_works_as_the_first_command(shop):
    sales = shop.json("diff", "--date", THU, "--from", 1, "--to", 2)["tables"]["shop.sales"]
    assert (sales["removed"], sales["added"]) == (1, 2)
    assert shop.json("diff", "--date", THU, "--from", 1, "--to", 3)["tables"] == {}
    assert "shop.summary" in shop.json("diff", "--date", WED)["tables"]


def test_sql_works_as_the_first_command(shop, warehouse):
    query = shop("sql", "--date", THU, "--version", 2, "--table", "sales")
    assert rows_of_query(warehouse, query) == ANSWERS["results"][ANSWERS["versions"][f"{THU} 2"]["shop.sales"]]


@pytest.mark.parametrize("private", ["a private name", SALT], ids=["a row in an error", "the value of an env_var"])
def test_the_upgrade_takes_private_values_out_of_the_ledger(warehouse, private):
    def holders():
        tables = values(warehouse, "select tablename from pg_tables where schemaname = 'dayclose'")
        return [
            each for each in tables if rows(warehouse, f"select 1 from dayclose.{each} t where t::text ~ '{private}'")
        ]

    assert holders()
    migrate(warehouse)
    assert holders() == []


def test_the_next_closes_equal_plain_dbt_and_end_the_leaks(shop, restore, warehouse, warehouse_uri):
    plain = plain_through(restore, shop, WED, THU)
    assert published(warehouse_uri) == published(plain)
    for query in [*LEAKS, *STILL_FROZEN]:
        assert read_as(warehouse_uri, INTERN, query) not in (DENIED, read_as(plain, INTERN, query)), query

    # Ann's row of `buyers` changes, which the adopted foreign key of `payments` kept the old release from publishing.
    for day, order in ((FRI, (12, "ann", 500)), (SAT, (13, "eve", 5))):
        deliver(shop, day, order)
        for uri in (warehouse_uri, plain):
            with psycopg.connect(uri) as db:
                db.execute("update crm.people set tier = %s where name = 'ann'", [f"tier of {day}"])
        shop.run(day)
        build_plainly(shop, plain, day)
        assert published(warehouse_uri) == published(plain)
        assert_no_leak(warehouse_uri, plain)
    assert values(warehouse, "select viewname from pg_views where schemaname = 'shop' order by 1") == [
        "large_sales",
        "masked",
    ]
    assert_old_versions_are_whole(shop, warehouse, [f"{MON} 1", f"{THU} 2", f"{THU} 3"])

    warehouse.execute("drop view bi.on_top")
    shop.run(SAT)
    assert read_as(warehouse_uri, INTERN, STILL_FROZEN[0]) == read_as(plain, INTERN, STILL_FROZEN[0])

    deliver(shop, SAT, (13, "nobody", 5))
    assert "payments_buyer_fkey" in shop.run(SAT, expect=3)


def test_a_rollback_to_an_old_version_brings_back_its_rows_and_not_its_leaks(shop, restore, warehouse, warehouse_uri):
    deliver(shop, THU, (10, "cy", 7))
    shop.run(THU)
    shop("rollback", "--date", THU, "--version", 2, "--reason", "the second was right")
    deliver(shop, THU, (10, "bob", 1), (11, "eve", 2))
    plain = plain_through(restore, shop, WED, THU)
    assert published(warehouse_uri) == published(plain)
    assert_no_leak(warehouse_uri, plain)

    deliver(shop, FRI, (12, "eve", 3))
    shop.run(FRI)
    build_plainly(shop, plain, FRI)
    assert published(warehouse_uri) == published(plain)
    assert_no_leak(warehouse_uri, plain)


def test_a_rollback_works_as_the_first_command(shop, warehouse):
    shop("rollback", "--date", THU, "--version", 2, "--reason", "the second was right")
    for table, index in ANSWERS["versions"][f"{THU} 2"].items():
        expected = ANSWERS["results"][index]
        assert rows_of_query(warehouse, shop("sql", "--date", THU, "--table", table)) == expected, table
    assert (
        rows_of_query(warehouse, "select * from shop.balances")
        == ANSWERS["results"][ANSWERS["versions"][f"{THU} 2"]["shop.balances"]]
    )

    # This is the version with which `visits` became dated, and `sales` got a column.
    before = rows(warehouse, "select * from shop.visits order by 1, 2")
    shop("rollback", "--date", TUE, "--reason", "the first was right")
    assert rows(warehouse, "select * from shop.visits order by 1, 2") == before
    assert shop.states()[WED] == "stale"


def test_old_dates_are_restated_from_their_kept_loads(shop, restore, warehouse, warehouse_uri):
    model = shop.path / "dbt/models/sales.sql"
    model.write_text(model.read_text().replace("buyer, amount,", "buyer, amount + 1 as amount,"))
    plain = plain_through(restore, shop, WED, THU)
    shop("restate", "--from", WED, "--reason", "a fee was left out", "--reread-outside")
    assert published(warehouse_uri) == published(plain)
    assert_no_leak(warehouse_uri, plain)
    assert_old_versions_are_whole(shop, warehouse, [f"{TUE} 2", f"{WED} 1", f"{WED} 2", f"{THU} 2", f"{THU} 3"])


def test_an_old_date_is_not_rebuilt_from_todays_outside_rows(shop, warehouse, warehouse_uri):
    warehouse.execute("update crm.people set tier = 'lead'")
    before = published(warehouse_uri)
    assert "crm.people" in shop("restate", "--from", MON, "--reason", "to be sure", expect=3)
    assert published(warehouse_uri) == before


def test_pruning_removes_old_versions_and_old_workspaces(shop, warehouse):
    old_schemas = "select nspname from pg_namespace where nspname ~ '^dayclose_[lw]000000(05|07|14|23)'"
    assert values(warehouse, old_schemas)
    shop.configure(retention={"days": 1, "month_ends": 0})
    shop("prune")
    assert "retention has removed" in shop("sql", "--date", MON, "--table", "balances", expect=2)
    assert_old_versions_are_whole(shop, warehouse, [f"{WED} 2", f"{THU} 1", f"{THU} 2", f"{THU} 3"])

    for number, day in enumerate((FRI, SAT)):
        deliver(shop, day, (20 + number, "ann", 1))
        shop.run(day)
    assert "retention has removed" in shop("sql", "--date", THU, "--version", 2, "--table", "balances", expect=2)
    assert values(warehouse, old_schemas) == []
    assert rows(warehouse, "select min(business_date), count(*) from shop.visits") == [(date(2026, 1, 5), 12)]
    assert rows(warehouse, "select * from shop.nights") == [(16, SAT)]


def test_an_old_quarantine_is_shown_and_waived_after_the_date_is_run_again(shop, warehouse):
    assert "run the date again" in shop("diff", "--date", FRI, expect=2)
    waive = ("waive", "--date", FRI, "--check", "not_too_large", "--reason", "a true large order")
    assert "run the date again" in shop(*waive, expect=2)
    shop.run(FRI, expect=3)
    assert shop.json("diff", "--date", FRI)["tables"]["shop.sales"]["added"] == 1
    shop(*waive)
    assert values(warehouse, f"select amount from shop.sales where business_date = '{FRI}'") == [5000]
