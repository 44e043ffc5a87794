"""Dated models, lookback and order."""

import pytest

from tests.core.shop import FILES, SALES, Shop
from tests.support.project import MON, THU, TODAY, TUE, WED, Folder, rows, values


def model(sql, materialized="table", **meta):
    return f"{{{{ config(materialized='{materialized}', meta={{'dayclose': {meta}}}) }}}}\n{sql}"


RECENT = f"select count(*) as orders from {{{{ ref('sales') }}}} where business_date >= {TODAY} - 2"
SIDE_BY_SIDE = {"models/balances.sql": "", "models/summary.sql": ""}


def test_changing_another_dates_rows_is_refused_by_name(shop, warehouse):
    shop.close(MON, (1, "an", 10))
    late = "union all select date '2026-01-12', 9, 'bo', 1"
    shop.write({"models/sales.sql": FILES["models/sales.sql"] + late})

    message = shop.close(TUE, (2, "an", 5), expect=3)

    assert f"sales owns only its own date, and changed rows of {MON}" in message
    assert values(warehouse, "select id from shop.sales") == [1]


def test_a_dated_models_key_must_include_its_date(shop):
    shop.write({"models/sales.sql": FILES["models/sales.sql"].replace("config(", "config(unique_key='id', ")})

    assert "models/sales.sql: sales: meta.dayclose: unique_key must include business_date" in shop("check", expect=2)


def test_dates_run_in_any_order_where_nothing_reads_the_past(tmp_path, warehouse):
    today = model(f"select count(*) as n from {{{{ ref('sales') }}}} where business_date = {TODAY}", lookback_days=0)
    shop = Shop(tmp_path, SIDE_BY_SIDE | {"models/today.sql": today})
    assert "Dates can run side by side" in shop("check")
    shop.deliver(MON, (1, "an", 1))
    shop.deliver(WED, (3, "an", 1), (4, "an", 1))
    for day in (MON, WED):  # both are first builds
        shop.phase("ingest", day, "--source", "orders")
        shop.phase("build", day)
        shop.phase("gate", day)
    shop.phase("publish", MON)
    shop.phase("publish", WED)
    shop.close(TUE, (2, "an", 1))

    assert set(shop.states().values()) == {"published"}
    assert values(warehouse, "select id from shop.sales order by 1") == [1, 2, 3, 4]
    assert values(warehouse, "select n from shop.today") == [2]


def test_verify_lookback_catches_a_window_that_is_too_short(shop, warehouse):
    shop.write({"models/recent.sql": model(RECENT + " and now() is not null", lookback_days=1)})
    shop.write({"models/stamped.sql": model("select now() as at from {{ ref('recent') }}")})
    for number, day in enumerate((MON, TUE, WED)):
        shop.deliver(day, (number, "an", 1))
    shop.run(MON, "--to", TUE)

    assert "recent differs when built with all earlier dates (orders)" in shop.run(WED, "--verify-lookback", expect=3)

    shop.write({"models/recent.sql": model(RECENT, lookback_days=2)})
    assert "sales: 2 earlier dates" in shop("check")
    shop.run(WED, "--verify-lookback")
    assert values(warehouse, "select orders from shop.recent") == [3]


def test_lookback_reaches_over_a_skipped_date(shop, warehouse):
    previous = f"select max(business_date) as day from {{{{ ref('sales') }}}} where business_date < {TODAY}"
    shop.write({"models/previous.sql": model(previous, lookback_days=1)})
    shop.close(MON, (1, "an", 1))
    shop("skip", "--date", TUE, "--reason", "shut")
    shop.close(WED, (2, "an", 1))

    assert values(warehouse, "select day from shop.previous") == [MON]


@pytest.mark.parametrize("change", ["dated", "undated", "published", "unpublished"])
def test_a_model_keeps_its_history_when_its_settings_change(shop, warehouse, change):
    dated = SALES % ("", "true")
    undated = dated.replace("'date_column': 'business_date', ", "")
    everything, summary = {"schema": "shop"}, {"schema": "shop", "select": "summary ids"}
    steps = {
        "dated": [(undated, summary), (dated, summary)],
        "undated": [(dated, everything), (undated, everything)],
        "published": [(dated, summary), (dated, everything)],
        "unpublished": [(dated, everything), (dated, summary)],
    }[change]
    shop.write({"models/ids.sql": "select id from {{ ref('sales') }}"})
    for number, day in enumerate((MON, TUE, WED, THU)):
        sales, publish = steps[number // 2]
        shop.write({"models/sales.sql": sales})
        shop.configure(publish=publish)
        shop.close(day, (number, "an", 1))

    assert values(warehouse, "select id from shop.ids order by 1") == [0, 1, 2, 3]
    assert len(rows(warehouse, shop("sql", "--date", MON, "--table", "sales"))) == 1


@pytest.mark.parametrize("change", ["full refresh", "no longer dated"])
def test_published_dates_go_only_once_that_is_confirmed(tmp_path, warehouse, change):
    days = f"select {TODAY} as day from generate_series(1, 2)"
    kind = "incremental" if change == "full refresh" else "table"
    folder = Folder(tmp_path, {"models/days.sql": model(days, kind, date_column="day")})
    folder.run(MON, "--to", TUE)
    options = ["--full-refresh"] if change == "full refresh" else []
    if options:
        assert f"{MON} (2 rows), {TUE} (2 rows)" in folder.phase("build", WED, "--dry-run", *options)
    else:
        folder.write({"models/days.sql": model(days, kind)})

    assert f"shop.days would lose {MON} (2 rows), {TUE} (2 rows)" in folder.run(WED, *options, expect=3)
    assert values(warehouse, "select count(*) from shop.days") == [4]

    folder("waive", "--date", WED, "--check", "keeps_published_dates", "--reason", "they were wrong")
    assert values(warehouse, "select distinct day from shop.days") == [WED]
    assert [day["removed_from"] for day in folder.json("status")] == [["shop.days"], ["shop.days"], []]
    assert len(rows(warehouse, folder("sql", "--date", MON, "--table", "days"))) == 2


def test_rows_from_before_a_model_was_dated_outlive_a_rollback_and_the_marks_removal(tmp_path, warehouse):
    plain, dated = (model(f"select {TODAY} as day", "incremental", **meta) for meta in ({}, {"date_column": "day"}))
    folder = Folder(tmp_path, {"models/days.sql": plain})
    folder.run(MON)
    folder.write({"models/days.sql": dated})
    folder.run(TUE, "--to", WED)
    folder.run(WED, "--full-refresh", expect=3)
    folder("waive", "--date", WED, "--check", "keeps_published_dates", "--reason", "a mistake")

    folder("rollback", "--date", WED, "--reason", "it was a mistake")
    assert values(warehouse, "select day from shop.days order by 1") == [MON, TUE, WED]
    assert [day["removed_from"] for day in folder.json("status")] == [[], [], []]

    folder.write({"models/days.sql": plain})
    folder.run(THU)
    assert values(warehouse, "select day from shop.days order by 1") == [MON, TUE, WED, THU]
