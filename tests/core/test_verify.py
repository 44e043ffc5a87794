"""`dayclose verify`, and the runbook for backups."""

import os
import subprocess
import sys
from pathlib import Path

import psycopg

from dayclose.warehouse.scratch import POSTGRES, conda_programs
from tests.core.shop import Shop
from tests.support.manual import blocks
from tests.support.project import MON, TUE, WED, rows, snapshot, values

VIEW = {"models/rich.sql": "select buyer from {{ ref('balances') }} where balance > 10"}


def test_each_kind_of_damage_is_named(tmp_path, warehouse):
    shop = Shop(tmp_path, VIEW)
    assert "all 0 relations" in shop("verify")
    shop.close(MON, (1, "an", 10), (2, "bo", 1))
    shop.close(TUE, (3, "an", 5))
    shop.close(WED, (4, "an", 5000), expect=3)
    shop("skip", "--date", WED, "--reason", "beyond repair")
    assert "all 5 relations" in shop("verify")
    warehouse.execute("set session_replication_role = replica")
    damages = {
        "update shop.balances set balance = 2 where buyer = 'bo'": "shop.balances differs in 2 rows from the table that dbt",
        "update shop.balances set balance = 3 where buyer = 'an'": "shop.balances lacks 1 of the rows that its changes have added",
        "delete from shop.summary": f"shop.summary has 0 rows for {TUE}, where 1 were published",
        "delete from raw_shop.orders where id = 2": f"raw_shop.orders has 1 rows for {MON}, where 2 were published",
        f"insert into shop.sales values ('{WED}')": f"shop.sales has rows for {WED}, which nothing published",
        "create or replace view shop.rich as select buyer from shop.balances": "shop.rich has other SQL",
        "alter table shop.sales disable trigger user": "shop.sales no longer refuses edits",
        "drop table shop.summary cascade": "shop.summary is gone",
    }
    for statement, fault in damages.items():
        warehouse.execute(statement)
        assert fault in shop("verify", expect=3)


def test_a_backup_made_by_the_runbook_is_whole_and_goes_on(tmp_path, warehouse_uri, new_database, monkeypatch):
    shop, restored = Shop(tmp_path / "pipelines/NAME", VIEW), new_database()
    shop.close(MON, (1, "an", 10))
    shop.close(TUE, (2, "an", 5))
    path = os.pathsep.join(
        [str(conda_programs("postgresql", POSTGRES)), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    script = "".join(blocks("runbooks/backup.md", "sh"))

    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path, "RESTORED": restored}, check=True
    )

    assert snapshot(restored) == snapshot(warehouse_uri)
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", restored)
    shop.close(WED, (3, "an", 1))
    assert "all 5 relations" in shop("verify")
    with psycopg.connect(restored) as db:
        assert rows(db, "table shop.summary") == [(WED, 16)]
        assert values(db, f"select balance from ({shop('sql', '--date', MON, '--table', 'balances')}) old") == [10]
