"""Ordinary things around a warehouse that must not hold a night up."""

import sys

import psycopg
import pytest

from tests.core.shop import SOURCE
from tests.support.project import MON, TODAY, TUE, WED, Folder, rows, values

TABLES = {"models": {"+materialized": "table"}}


def test_a_connection_that_dbt_cannot_open_is_a_passing_fault(tmp_path, warehouse, warehouse_uri, monkeypatch):
    role = f"owner_{warehouse.info.dbname}"
    warehouse.execute(f"create role {role} login password 'secret' connection limit 1")
    warehouse.execute(f"alter database {warehouse.info.dbname} owner to {role}")
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", f"postgres://{role}:secret@{warehouse_uri.partition('@')[2]}")
    folder = Folder(tmp_path, {"models/one.sql": "select 1 as n"})

    assert "too many connections" in folder.run(MON, expect=1)

    warehouse.execute(f"alter role {role} connection limit -1")
    folder.run(MON)


def test_logical_publications_do_not_block_a_close_its_undoing_or_its_pruning(shop, warehouse):
    shop.configure(retention={"days": 1, "month_ends": 0})
    shop.write(
        {"models/balances.sql": f"{{{{ config(materialized='incremental') }}}} select {TODAY} as day, 1 as balance"}
    )
    warehouse.execute("create publication everything for all tables")
    shop.close(MON, (1, "an", 1))
    shop.close(TUE, (2, "an", 5000), expect=3)
    shop.close(TUE, (2, "an", 1))
    shop.close(TUE, (3, "an", 1))
    shop("rollback", "--date", TUE, "--reason", "the first file")
    shop.close(WED, (4, "an", 1))

    assert shop.json("report", "--date", MON)["versions"][0]["pruned"]
    assert values(warehouse, "select id from shop.sales order by 1") == [1, 2, 4]
    assert values(warehouse, "select total from shop.summary") == [3]


def test_an_idle_reader_does_not_hold_up_a_change_of_index(tmp_path, warehouse, warehouse_uri):
    model = f"{{{{ config(indexes=[{{'columns': [var('indexed')]}}]) }}}} select {TODAY} as day, 1 as id"
    folder = Folder(tmp_path, {"models/items.sql": model}, TABLES)
    indexed = "select substring(indexdef from '\\((.*)\\)') from pg_indexes where schemaname = 'shop' order by 1"
    folder.run(MON, "--vars", '{"indexed": "id"}')
    with psycopg.connect(warehouse_uri) as reader:
        reader.execute("table shop.items")
        folder.run(TUE, "--vars", '{"indexed": "day"}')
        assert values(warehouse, indexed) == ["day", "id"]

    folder.run(WED, "--vars", '{"indexed": "day"}')
    assert values(warehouse, indexed) == ["day"]


@pytest.mark.parametrize("split", ["select", "exclude"])
def test_two_pipelines_can_split_a_project(tmp_path, warehouse, split):
    files = {"seeds/shared.csv": "n\n1\n"}
    for side in ("east", "west"):
        files[f"seeds/{side}_rates.csv"] = "rate\n2\n"
        files[f"models/{side}.sql"] = (
            f"select n * rate as n from {{{{ ref('shared') }}}}, {{{{ ref('{side}_rates') }}}}"
        )
    choices = {
        "select": ({"select": "+east"}, {"select": "west"}),
        "exclude": ({"exclude": "west west_rates"}, {"exclude": "east east_rates shared"}),
    }[split]
    for name, choice in zip(("east", "west"), choices, strict=True):
        Folder(tmp_path / name, files, TABLES, name=name, dbt=choice).run(MON, "--to", TUE)

    official = "select distinct table_name, pipeline from dayclose.relations join dayclose.versions on relation = id where official"
    owners = {"shared": "east", "east": "east", "east_rates": "east", "west": "west", "west_rates": "west"}
    assert sorted(rows(warehouse, official)) == sorted(owners.items())


def test_a_restatement_waits_for_nothing_and_reads_no_source(shop, warehouse, monkeypatch):
    shop.close(MON, (1, "an", 1))
    wait = [{"file": "inbox/never", "timeout": "1s", "poll": "1s"}]
    shop.configure(wait=wait, sources={"orders": SOURCE, "refunds": SOURCE})
    monkeypatch.setitem(sys.modules, "dayclose.sources.loading", None)

    shop("restate", "--from", MON, "--select", "summary", "--reason", "a fix")

    declared = "sources: [{name: more, schema: raw_shop, tables: [{name: refunds}]}]"
    shop.write({"models/more.yml": declared, "models/refunds.sql": "select * from {{ source('more', 'refunds') }}"})
    refusal = shop("restate", "--from", MON, "--reason", "a new model", expect=3)
    assert "refunds would be built from refunds, of which the date has no load" in refusal
