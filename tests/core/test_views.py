"""Which views are published as views, kept private, frozen or refused."""

from tests.support.project import MON, TODAY, TUE, WED, Folder, rows, values

TABLE = "{{ config(materialized='table') }} "
SOURCES = "sources: [{name: app, schema: app, tables: [{name: orders}]}]"
KINDS = (
    "select relname, relkind::text from pg_class where relnamespace = 'shop'::regnamespace and relkind in ('r', 'v')"
)


def test_each_view_gets_its_treatment_and_keeps_users_views_when_that_changes(tmp_path, warehouse, bi):
    warehouse.execute("create schema app; create table app.orders as select '03/04/05' as us_date")
    staged = "select us_date::date as day from {{ source('app', 'orders') }}"
    files = {
        "models/sources.yml": SOURCES,
        "models/private.sql": staged,
        "models/granted.sql": f"{{{{ config(post_hook='grant select on {{{{ this }}}} to {bi}') }}}} {staged}",
        "models/mart.sql": TABLE
        + f"select {TODAY} as today, * from {{{{ ref('private') }}}} join {{{{ ref('granted') }}}} using (day)",
        "models/live.sql": "select today from {{ ref('mart') }} join {{ ref('mart') }} other using (today)",
        "models/on_live.sql": "select * from {{ ref('live') }}",
        "models/by_date.sql": f"select {TODAY} - today as age from {{{{ ref('mart') }}}}",
    }
    folder = Folder(tmp_path, files)
    folder.run(MON, "--to", TUE)

    assert dict(rows(warehouse, KINDS)) == {"granted": "r", "mart": "r", "live": "v", "on_live": "v", "by_date": "r"}
    assert values(warehouse, "select day::text from shop.granted") == ["2005-03-04"]
    assert values(warehouse, folder("sql", "--date", MON, "--table", "on_live")) == [MON]

    warehouse.execute("create view board as select today from shop.live")
    folder.write({"models/live.sql": TABLE + files["models/live.sql"]})
    folder.run(WED)
    assert dict(rows(warehouse, KINDS))["live"] == "r"
    folder("restate", "--from", WED, "--select", "by_date", "--reason", "again")
    folder.write({"models/live.sql": files["models/live.sql"]})
    folder.run(WED)
    assert dict(rows(warehouse, KINDS))["live"] == "r"
    assert rows(warehouse, "select * from board, shop.on_live") == [(WED, WED)]

    warehouse.execute("drop view board")
    folder.run(WED)
    assert dict(rows(warehouse, KINDS))["live"] == "v"
    folder("rollback", "--date", WED, "--reason", "back to the table")
    assert values(warehouse, "select * from shop.on_live") == [WED]


def test_a_frozen_view_has_the_rows_that_were_tested_and_those_that_a_last_hook_adds(tmp_path, warehouse, bi):
    warehouse.execute("create schema app; create view app.orders as select clock_timestamp() as at")
    files = {
        "models/sources.yml": SOURCES,
        "models/moving.sql": "select * from {{ source('app', 'orders') }}",
        "models/copy.sql": TABLE + "select * from {{ ref('moving') }}",
        "tests/stands_still.sql": "select * from {{ ref('moving') }} except select * from {{ ref('copy') }}",
        "models/runs.sql": "{{ config(materialized='incremental') }} select 1 as n where false",
        "models/all_runs.sql": "select * from {{ ref('runs') }}",
        "models/todays_runs.sql": f"select {TODAY} as day, * from {{{{ ref('runs') }}}}",
    }
    last = [
        "insert into {{ ref('runs') }} values (1)",
        f"grant select on all tables in schema {{{{ target.schema }}}} to {bi}",
    ]
    Folder(tmp_path, files, {"on-run-end": last}).run(MON, "--to", TUE)

    assert rows(warehouse, "table shop.moving") == rows(warehouse, "table shop.copy")
    assert [len(rows(warehouse, f"table shop.{view}")) for view in ("all_runs", "todays_runs")] == [2, 2]


def test_a_view_that_masks_is_never_frozen(tmp_path, warehouse, bi):
    warehouse.execute(f"""
        create schema app; create table app.orders as select 'secret' as card;
        create function app.may_see() returns bool language plpgsql as 'begin return current_user <> ''{bi}''; end';
        create view app.masked as select case when app.may_see() then card end as card from app.orders
    """)
    masked = "select case when app.may_see() then card end as card from {}"
    folder = Folder(tmp_path, {"models/sources.yml": SOURCES}, {"models": {"+grants": {"select": [bi]}}})
    for query in (masked.format("{{ source('app', 'orders') }}"), "select * from app.masked"):
        folder.write({"models/cards.sql": query})
        assert "the rows of the view shop.cards depend on who reads them" in folder.run(MON, expect=3)

    stored = "{{ config(materialized='table', grants={'select': []}) }} select * from app.orders"
    folder.write({"models/stored.sql": stored, "models/cards.sql": "select card from {{ ref('stored') }}"})
    folder.run(MON)
    folder.write({"models/cards.sql": masked.format("{{ ref('stored') }}")})
    folder.run(MON)
    folder("rollback", "--date", MON, "--reason", "must not unmask")

    assert values(warehouse, "table shop.cards") == ["secret"]
    warehouse.execute(f"grant usage on schema shop, app to {bi}; set role {bi}")
    assert values(warehouse, "table shop.cards") == [None]


def test_a_view_is_not_frozen_with_rows_that_its_functions_or_options_deny_a_reader(tmp_path, warehouse, bi):
    warehouse.execute("""
        create schema app; create table app.orders as select 'secret' as card;
        create table app.own as table app.orders; alter table app.own enable row level security;
        create function app.cards() returns setof text language sql as 'select card from app.orders';
        create function app.own_cards() returns setof text language sql as 'select card from app.own';
        create function app.me() returns text language plpgsql
            as $$ declare me text; begin execute 'select current_user' into me; return me; end $$;
    """)
    project = {"models": {"+grants": {"select": [bi]}}}
    folder = Folder(tmp_path / "a", {}, project)
    for query in ("select app.own_cards() as card", "select app.me() from app.orders", "select app.cards() as card"):
        folder.write({"models/cards.sql": query})
        assert "the rows of the view shop.cards depend on who reads them" in folder.run(MON, expect=3)
    later = project | {"on-run-end": ["alter view shop.cards set (security_invoker = true)"]}
    assert "security_invoker" in Folder(tmp_path / "b", {"models/cards.sql": "table app.orders"}, later).run(
        MON, expect=3
    )

    warehouse.execute(f"grant select on app.orders to {bi}")
    folder.run(MON)
    assert rows(warehouse, "table shop.cards") == [("secret",)]


def test_a_materialized_view_gets_its_new_sql_with_a_full_refresh_as_under_dbt(tmp_path, warehouse):
    model = "{{ config(materialized='materialized_view') }} select %s as n"
    folder = Folder(tmp_path, {"models/kept.sql": model % 1})
    folder.run(MON)
    folder.write({"models/kept.sql": model % 2})
    for arguments, found in (((), 1), (("--full-refresh",), 2)):
        folder.run(TUE, *arguments)
        assert rows(warehouse, "table shop.kept") == [(found,)]
