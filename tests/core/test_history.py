"""Bad days, skips, restatements and rollbacks."""

from datetime import timedelta

import yaml

from tests.core.shop import SALES
from tests.support.project import MON, THU, TODAY, TUE, WED, Folder, rows, snapshot, values


def test_a_bad_tuesday_blocks_wednesday_until_it_is_skipped(shop, warehouse, warehouse_uri):
    shop.close(MON, (1, "an", 10))
    monday = snapshot(warehouse_uri)

    assert "check not_too_large" in shop.close(TUE, (2, "an", 5000), expect=3)
    message = shop.close(WED, (3, "bo", 7), expect=3)

    assert f"{TUE} (Tuesday) is quarantined" in message
    assert f"dayclose run {shop.path} --date {TUE}" in message
    assert f"dayclose skip {shop.path} --date {TUE}" in message
    assert snapshot(warehouse_uri) == monday
    assert shop.states() == {MON: "published", TUE: "quarantined", WED: "waiting"}
    assert "cannot be skipped" in shop("skip", "--date", MON, "--reason", "no", expect=2)

    shop("skip", "--date", TUE, "--reason", "the feed was corrupt")
    shop.run(WED)

    assert shop.states() == {MON: "published", TUE: "skipped", WED: "published"}
    assert values(warehouse, "select id from raw_shop.orders order by 1") == [1, 3]
    assert values(warehouse, "select id from shop.sales order by 1") == [1, 3]
    assert rows(warehouse, "select * from shop.summary") == [(WED, 17)]


def test_a_schedule_makes_a_close_wait_for_a_date_that_never_started(shop):
    shop.configure(schedule={"cron": "0 1 * * *"})
    shop.close(MON, (1, "an", 10))

    assert f"{TUE} (Tuesday) is not started" in shop.close(THU, (2, "an", 1), expect=3)
    shop("skip", "--date", TUE, "--to", WED, "--reason", "the shop was shut")
    shop.run(THU)


def test_restating_fourteen_days_resumes_and_never_moves_a_mart_backwards(shop, warehouse):
    days = [MON + timedelta(days=offset) for offset in range(16)]
    for number, day in enumerate(days):
        shop.deliver(day, (number, "an", 10), (100 + number, "test", 1))
    shop.run(days[0], "--to", days[-1])
    for file in (shop.path / "inbox").iterdir():
        file.unlink()
    warehouse.execute("create table public.outage (day date); insert into public.outage values ('2026-01-20')")
    shop.write({"models/sales.sql": SALES % ("", "buyer <> 'test'")})
    shop.configure(gate=[{"name": "up", "no_rows": f"select from public.outage where day = {TODAY}"}])
    restate = ("restate", "--from", days[1], "--to", days[14], "--reason", "test orders were counted")

    shop(*restate, expect=3)

    assert rows(warehouse, "select * from shop.summary") == [(days[-1], 176)]
    assert list(shop.states().values()) == ["published"] * 8 + ["stale"] * 8
    assert rows(warehouse, "select business_date, stale from dayclose.latest") == [(days[-1], True)]

    warehouse.execute("delete from public.outage")
    shop(*restate)

    assert [day["versions"] for day in shop.json("status")] == [1] + [2] * 15
    assert set(shop.states().values()) == {"published"}
    assert values(warehouse, "select id from shop.sales order by 1") == [*range(16), 100]
    assert values(warehouse, "select count(*) from raw_shop.orders") == [32]
    assert rows(warehouse, "select * from shop.summary") == [(days[-1], 161)]


def test_nothing_is_built_on_a_stale_date_and_a_rollback_makes_it_fresh_again(shop, warehouse, warehouse_uri):
    shop.close(MON, (1, "an", 10))
    shop.close(TUE, (2, "an", 5))
    before = snapshot(warehouse_uri)
    shop.close(MON, (1, "an", 20), (9, "bo", 1))

    assert shop.states() == {MON: "published", TUE: "stale"}
    assert f"dayclose restate {shop.path} --from {TUE}" in shop.close(WED, (3, "an", 1), expect=3)

    shop("rollback", "--date", MON, "--reason", "the second file was the wrong one")

    assert snapshot(warehouse_uri) == before
    assert shop.states()[TUE] == "published"
    assert "no version before" in shop("rollback", "--date", MON, "--reason", "again", expect=2)
    shop.run(WED)
    assert values(warehouse, "select total from shop.summary") == [16]


def test_a_rollback_undoes_a_full_refresh_and_a_new_model(shop, warehouse, warehouse_uri):
    shop.close(MON, (1, "an", 10), (2, "test", 1))
    shop.close(TUE, (3, "an", 5), (4, "test", 1))
    before = snapshot(warehouse_uri)
    shop.write({"models/sales.sql": SALES % ("", "buyer <> 'test'"), "models/extra.sql": f"select {TODAY} as day"})

    shop.run(TUE, "--kept", "--full-refresh")
    assert values(warehouse, "select id from shop.sales order by 1") == [1, 3]
    shop("rollback", "--date", TUE, "--reason", "test orders do count")

    assert snapshot(warehouse_uri) == before
    shop("rollback", "--date", TUE, "--version", 2, "--reason", "they do not")
    assert values(warehouse, "select day from shop.extra") == [TUE]


def test_a_partial_build_keeps_the_other_models_and_rows(shop, warehouse):
    shop.close(MON, (1, "an", 10))
    shop.close(TUE, (2, "bo", 5))
    shop.write(
        {"models/summary.sql": f"select {TODAY} as as_of, -sum(balance) as total from {{{{ ref('balances') }}}}"}
    )

    shop.run(TUE, "--kept", "--select", "summary")

    models = {model["name"]: model["reused"] for model in shop.json("report", "--date", TUE)["runs"][-1]["models"]}
    assert models == {"sales": True, "balances": True, "summary": False}
    assert values(warehouse, "select total from shop.summary") == [-15]
    assert values(warehouse, "select id from shop.sales order by 1") == [1, 2]
    assert rows(warehouse, "select * from shop.balances order by 1") == [("an", 10), ("bo", 5)]


def test_retention_prunes_archives_but_not_what_a_close_needs(shop, warehouse):
    shop.configure(retention={"days": 2, "month_ends": 1})
    days = [MON.replace(day=30) + timedelta(days=offset) for offset in range(7)]
    shop.close(days[0], (0, "an", 5000), expect=3)
    for number, day in enumerate(days):
        shop.close(day, (number, "an", 1))

    pruned = [shop.json("report", "--date", day)["versions"][0]["pruned"] for day in days]
    assert pruned == [False, False, True, True, False, False, False]
    (archive,) = values(warehouse, "select distinct archive from dayclose.versions where materialized = 'view'")
    assert values(warehouse, f"select distinct total from dayclose_archive.{archive} order by 1") == [1, 2, 5, 6, 7]
    for day, total in zip(days, range(1, 8), strict=True):
        if total not in (3, 4):
            assert values(warehouse, f"select total from ({shop('sql', '--date', day, '--table', 'summary')}) old") == [
                total
            ]
    assert values(warehouse, "select nspname from pg_namespace where nspname ~ '^dayclose_[lq]'") == []
    assert values(warehouse, "select count(*) from shop.sales") == [7]
    assert "retention has removed" in shop("restate", "--from", days[3], "--reason", "too late", expect=3)

    shop("restate", "--from", days[5], "--reason", "in time")
    assert values(warehouse, "select total from shop.summary") == [7]


def test_a_kept_load_that_someone_deleted_is_not_restated_as_empty(shop, warehouse):
    shop.close(MON, (1, "an", 10))
    warehouse.execute("alter table raw_shop.orders disable trigger all; delete from raw_shop.orders")

    assert "has 0 rows of the date, and 1 were loaded" in shop("restate", "--from", MON, "--reason", "a fix", expect=3)
    assert "more than a year ahead" in shop.run("2206-01-13", expect=2)


def test_a_rollback_that_is_asked_again_under_its_key_goes_no_further(shop, warehouse):
    for amount in (1, 2, 3):
        shop.close(MON, (1, "an", amount))

    for _ in range(2):
        shop("rollback", "--date", MON, "--reason", "a retry", "--key", "request")

    assert values(warehouse, "select total from shop.summary") == [2]


def test_a_restatement_notices_every_way_in_which_a_models_code_can_change(tmp_path, warehouse, monkeypatch):
    models = {
        "odd_var": "select {{ var('vat-rate') }}",
        "var_in_a_var": "select {{ var('outer') }}",
        "env_prefix": "select {{ env_var('SHOP_' ~ 'RATE') }}",
        "env_unknown": "{% set name = 'SHOP_RATE' %} select {{ env_var(name) }}",
        "column_meta": "select {{ model.columns.n.meta.rate if execute else 0 }}",
        "other_node": "select {{ graph.nodes['model.shop.column_meta'].columns.n.meta.rate if execute else 0 }}",
        "inner_function": "select public.outer_rate()",
        "through_ephemeral": "select * from {{ ref('passing') }}",
        "after_a_dict": "select {{ [{'a': {'b': 1}}, rate()][1] }}",
        "unchanged": "select 1",
    }
    folder = Folder(tmp_path, {f"models/{name}.sql": sql for name, sql in models.items()})

    def set_rate(rate):
        variables = {"vat-rate": rate, "inner": rate, "outer": "{{ var('inner') }}"}
        project = {"name": "shop", "profile": "shop", "vars": variables, "models": {"+materialized": "table"}}
        folder.write(
            {
                "dbt_project.yml": yaml.safe_dump(project),
                "macros/rate.sql": f"{{% macro rate() %}}{rate}{{% endmacro %}}",
                "models/passing.sql": f"{{{{ config(materialized='ephemeral') }}}} select {rate}",
            }
        )
        folder.write(
            {"models/meta.yml": f"models: [{{name: column_meta, columns: [{{name: n, meta: {{rate: {rate}}}}}]}}]"}
        )
        monkeypatch.setenv("SHOP_RATE", str(rate))
        warehouse.execute(f"create or replace function inner_rate() returns int language sql as 'select {rate}'")
        warehouse.execute(
            "create or replace function outer_rate() returns int language sql as 'select public.inner_rate()'"
        )

    set_rate(1)
    folder.run(MON)
    set_rate(2)
    folder("restate", "--from", MON, "--reason", "a new rate")

    assert [name for name in models if values(warehouse, f"table shop.{name}") != [2]] == ["unchanged"]
    assert [each["name"] for each in folder.json("report", "--date", MON)["runs"][-1]["models"] if each["reused"]] == [
        "unchanged"
    ]
