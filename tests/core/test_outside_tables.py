"""Tables that another tool loads have no past. Another pipeline's have one."""

import pytest

from tests.support.project import MON, THU, TODAY, TUE, WED, Folder, rows, values

SOURCES = "sources: [{name: app, schema: app, tables: [{name: plans}]}]"
FILES = {
    "models/sources.yml": SOURCES,
    "models/staged.sql": "select * from {{ source('app', 'plans') }}",
    "models/daily.sql": f"{{{{ config(materialized='incremental') }}}} select {TODAY} as day, price from {{{{ ref('staged') }}}}",
    "models/gross.sql": "{{ config(materialized='table') }} select sum(price) * {{ vat() }} as total from {{ ref('daily') }}",
    "macros/vat.sql": "{% macro vat() %}{{ var('vat', 2) }}{% endmacro %}",
    "snapshots/history.yml": """
        snapshots: [{name: history, relation: ref('staged'), config: {unique_key: id, strategy: check, check_cols: all}}]
    """,
}
HISTORY = "select price from shop.history order by dbt_valid_from"


@pytest.fixture
def three_nights(tmp_path, warehouse):
    warehouse.execute("create schema app; create table app.plans as select 1 as id, 0 as price")
    folder = Folder(tmp_path, FILES)
    for day, price in ((MON, 100), (TUE, 200), (WED, 900)):
        warehouse.execute(f"update app.plans set price = {price}")
        folder.run(day)
    return folder


def built(folder, day):
    return {each["name"] for each in folder.json("report", "--date", day)["runs"][-1]["models"] if not each["reused"]}


def test_closing_a_date_again_rebuilds_only_what_has_changed(three_nights, warehouse):
    folder = three_nights
    assert values(warehouse, "select to_regclass('shop.staged')") == [None]
    late = folder.json("report", "--date", MON)["runs"][0]["checks"][0]
    assert (late["status"], late["measured"]["tables"]) == ("warn", ["app.plans"])
    warehouse.execute("update app.plans set price = 5")

    folder.run(MON)
    assert built(folder, MON) == set()
    folder.configure(dbt={"vars": {"vat": 3}})
    folder("restate", "--from", MON, "--reason", "a new rate")

    assert [built(folder, day) for day in (MON, TUE, WED)] == [{"gross"}] * 3
    assert values(warehouse, folder("sql", "--date", TUE, "--table", "gross")) == [900]
    assert values(warehouse, "select total from shop.gross") == [3600]
    assert (
        values(warehouse, "select price from shop.daily order by day") == values(warehouse, HISTORY) == [100, 200, 900]
    )


def test_an_earlier_date_is_built_from_todays_rows_only_when_asked(three_nights, warehouse):
    folder = three_nights
    folder.write({"models/daily.sql": FILES["models/daily.sql"].replace("price from", "price + 1 as price from")})
    restate = ("restate", "--from", TUE, "--reason", "a surcharge")

    assert "daily would be built from app.plans" in folder(*restate, expect=3)
    folder.write({"models/spelled_out.sql": "{{ config(materialized='table') }} select * from app.plans"})
    assert "it reads app.plans. An outside table shows today's rows" in folder(*restate, "--select", "gross", expect=3)
    assert values(warehouse, "select price from shop.daily order by day") == [100, 200, 900]

    folder(*restate, "--reread-outside")
    assert values(warehouse, "select price from shop.daily order by day") == [100, 901, 901]
    assert values(warehouse, HISTORY) == [100, 200, 900]


def test_a_rerun_of_the_latest_date_goes_on_from_its_snapshots(three_nights, warehouse):
    warehouse.execute("update app.plans set price = 5")

    three_nights.run(WED)

    assert values(warehouse, HISTORY) == [100, 200, 900, 5]
    assert values(warehouse, "select price from shop.daily order by day") == [100, 200, 5]


def test_freshness_warns_or_quarantines_and_can_be_waived(tmp_path, warehouse):
    warehouse.execute("create schema app; create table app.plans as select now() - interval '3 hours' as synced")
    limits = "{warn_after: {count: 2, period: hour}, error_after: {count: 1, period: day}}"
    sources = SOURCES.replace("tables:", f"config: {{loaded_at_field: synced, freshness: {limits}}}, tables:")
    folder = Folder(tmp_path, {"models/sources.yml": sources, "models/staged.sql": FILES["models/staged.sql"]})

    folder.run(MON)
    check = folder.json("report", "--date", MON)["runs"][0]["checks"][0]
    assert (check["name"], check["status"]) == ("freshness_of_app.plans", "warn")
    assert "check freshness_of_app.plans" in folder.run(TUE, "--warn-error", expect=3)
    warehouse.execute("update app.plans set synced = now() - interval '2 days'")
    assert "2 days, 0:00:0" in folder.run(TUE, expect=3)

    folder("waive", "--date", TUE, "--check", "freshness_of_app.plans", "--reason", "a holiday upstream")
    assert folder.states() == {MON: "published", TUE: "waived"}


def test_a_pipeline_reads_anothers_table_as_of_its_own_date(tmp_path, warehouse):
    table = "{{ config(materialized='table') }} "
    closed_on_wednesdays = {"cron": "0 1 * * *", "calendar": {"days": ["mon", "tue", "thu"]}}
    upstream = Folder(
        tmp_path / "a", {"models/days.sql": table + f"select {TODAY} as day"}, schedule=closed_on_wednesdays
    )
    sources = "sources: [{name: shop, tables: [{name: days}]}]"
    files = {"models/sources.yml": sources, "models/seen.sql": table + "select * from {{ source('shop', 'days') }}"}
    follower = Folder(tmp_path / "b", files, name="follower", publish={"schema": "follower"})
    upstream.run(MON)

    assert f"reads shop.days, and shop {TUE} is not started" in follower.run(TUE, expect=3)
    assert follower.states() == {TUE: "waiting"}
    upstream.run(TUE, "--to", THU)
    for day, seen in ((TUE, TUE), (WED, TUE), (THU, THU)):
        follower.run(day)
        assert rows(warehouse, "select day from follower.seen") == [(seen,)]

    unqualified = "{{ config(materialized='table', pre_hook='set search_path = shop') }} select * from days"
    follower.write({"models/seen.sql": "-- {{ source('shop', 'days') }}\n" + unqualified})
    assert f"which the pipeline shop does not show as of {WED}" in follower.run(WED, expect=3)
    follower.write(files)

    upstream.write({"models/days.sql": table + f"select {TODAY} - 7 as day"})
    upstream.run(TUE)
    follower.run(TUE)
    assert values(
        warehouse, f"select '{TUE}' - day from ({follower('sql', '--date', TUE, '--table', 'seen')}) old"
    ) == [7]

    follower.write(
        {"models/sources.yml": sources.replace("tables:", "config: {meta: {dayclose: {wait: false}}}, tables:")}
    )
    follower.run(MON.replace(day=19))
