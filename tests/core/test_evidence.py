"""status, report, diff, sql and waivers."""

import hashlib

from tests.core.shop import GATE
from tests.support.project import MON, TUE, rows, values


def test_the_report_says_what_went_in_who_acted_and_what_was_checked(shop, monkeypatch):
    monkeypatch.setenv("DAYCLOSE_COMMIT", "c0ffee")
    monkeypatch.setenv("DAYCLOSE_IMAGE", "registry.example/dbt-runner@sha256:abc")
    assert shop("status") == "No date has been started.\n"
    shop.close(MON, (1, "an", 10))
    checksum = hashlib.sha256((shop.path / "inbox" / f"{MON}.csv").read_bytes()).hexdigest()
    shop("restate", "--from", MON, "--reason", "[bold]it's 100%[/]", "--actor", "analyst")

    report = shop.json("report", "--date", MON)

    assert [(each["version"], each["current"]) for each in report["versions"]] == [(1, False), (2, True)]
    assert report["versions"][1]["tables"]["raw_shop.orders"] == 1
    run = report["runs"][1]
    assert (run["kind"], run["actor"], run["commit"]) == ("restate", "analyst", "c0ffee")
    assert run["inputs"][0]["read"][0]["sha256"] == checksum
    assert [(each["name"], each["status"]) for each in run["checks"] + run["tests"]] == [
        ("not_too_large", "pass"),
        ("not_null_sales_buyer", "pass"),
    ]
    text = shop("report", "--date", MON)
    assert all(part in text for part in (checksum, "[bold]it's 100%[/]", "dbt-runner@sha256:abc", "not_too_large"))


def test_versions_and_a_quarantined_build_can_be_compared_and_queried(shop, warehouse):
    shop.close(MON, (1, "an", 10), (2, "bo", 3))
    shop.close(MON, (1, "an", 12), (2, "bo", 3))

    sales = shop.json("diff", "--date", MON)["tables"]["shop.sales"]
    assert (sales["removed"], sales["added"]) == (1, 1)
    assert sales["totals"] == {"amount": {"before": "13", "after": "15"}}
    assert [sales[side][0]["amount"] for side in ("removed_rows", "added_rows")] == ["10", "12"]
    assert rows(warehouse, shop("sql", "--date", MON, "--table", "summary", "--version", 1)) == [(MON, 13)]
    assert len(rows(warehouse, shop("sql", "--date", MON, "--table", "raw_shop.orders", "--version", 1))) == 2

    shop.close(TUE, (3, "an", 5000), expect=3)

    diff = shop.json("diff", "--date", TUE)
    assert (diff["before"], diff["after"]) == ("published", "quarantined")
    assert diff["tables"]["shop.summary"]["totals"]["total"] == {"before": "15", "after": "5015"}
    assert "+5000" in shop("diff", "--date", TUE, "--table", "balances")
    assert rows(warehouse, shop("sql", "--date", TUE, "--table", "summary", "--version", "quarantined")) == [
        (TUE, 5015)
    ]
    assert "has no version 3" in shop("diff", "--date", MON, "--to", 3, expect=2)


def test_a_waived_check_publishes_as_waived_and_only_for_its_run(shop, warehouse):
    shop.close(MON, (1, "an", 5000), expect=3)
    waive = ("waive", "--date", MON, "--reason", "a real order", "--actor", "analyst", "--check")

    assert "those that did: not_too_large" in shop(*waive, "not_null_sales_buyer", expect=2)
    assert "someone other than analyst" in shop(*waive, "not_too_large", "--approver", "analyst", expect=2)
    shop(*waive, "not_too_large")

    assert shop.states() == {MON: "waived"}
    assert rows(warehouse, "select business_date, waived from dayclose.latest") == [(MON, True)]
    run = shop.json("report", "--date", MON)["runs"][0]
    assert [check["status"] for check in run["checks"]] == ["waived"]
    assert run["waivers"][0]["reason"] == "a real order"
    shop.run(MON, expect=3)


def test_a_waived_dbt_test_lets_the_build_go_on(shop, warehouse):
    assert "test not_null_sales_buyer" in shop.close(MON, (1, "", 4), (2, "an", 1), expect=3)

    shop("waive", "--date", MON, "--check", "not_null_sales_buyer", "--reason", "a cash sale")

    assert shop.states() == {MON: "waived"}
    assert values(warehouse, "select total from shop.summary") == [5]


def test_an_error_cannot_be_waived(shop):
    shop.configure(gate=[*GATE, {"name": "broken", "no_rows": "select misspelt"}])
    shop.close(MON, (1, "an", 1), expect=3)

    assert "cannot be waived" in shop("waive", "--date", MON, "--check", "broken", "--reason", "please", expect=2)
