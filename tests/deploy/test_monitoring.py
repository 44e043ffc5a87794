import os
from datetime import UTC, datetime, timedelta

import pytest
from prometheus_client import CollectorRegistry

from dayclose.deploy.exporter import Exporter
from dayclose.deploy.janitor import delete_old_files
from dayclose.spec.loader import load_pipeline
from tests.deploy.vault_server import free_port
from tests.support.project import MON, TODAY, TUE, Folder


@pytest.fixture
def airflow_is_down(tmp_path, monkeypatch):
    config = tmp_path / "airflow.cfg"
    config.write_text(f"[database]\nsql_alchemy_conn = postgresql://127.0.0.1:{free_port()}/airflow")
    monkeypatch.setenv("AIRFLOW_CONFIG", str(config))


def test_the_exporter_sees_a_missed_deadline_with_airflow_down(warehouse, airflow_is_down, tmp_path, monkeypatch):
    shop = Folder(
        tmp_path / "shop",
        {"models/days.sql": f"select {TODAY} as day, generate_series(1, 3) as n"},
        schedule={"cron": "0 1 * * *", "deadline": "06:00"},
        gate=[{"name": "not_tuesday", "no_rows": f"select * from {{{{ ref('days') }}}} where day = '{TUE}'"}],
    )
    shop.run(MON)
    shop.run(TUE, expect=3)
    now = datetime(2026, 1, 12, 12, tzinfo=UTC)
    registry = CollectorRegistry()
    registry.register(Exporter([load_pipeline(shop.path)], lambda: now))

    def value(name, **labels):
        return registry.get_sample_value(f"dayclose_{name}", labels)

    assert value("deadline_missed", pipeline="shop") == 0, "Sunday's deadline passed before anyone was watching"
    now = datetime(2026, 1, 14, 5, 59, tzinfo=UTC)
    assert value("deadline_missed", pipeline="shop") == 0
    now += timedelta(minutes=2)
    assert (value("deadline_missed", pipeline="shop"), value("up", source="airflow")) == (1, 0)
    assert value("last_published_date_seconds", pipeline="shop") == datetime(2026, 1, 12, tzinfo=UTC).timestamp()
    assert value("published_rows", pipeline="shop", table="shop.days") == 3
    assert value("quarantined_dates", pipeline="shop") == 1
    shop("skip", "--date", TUE, "--reason", "no trading")
    assert (value("deadline_missed", pipeline="shop"), value("quarantined_dates", pipeline="shop")) == (0, 0)
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", f"postgres://127.0.0.1:{free_port()}/gone")
    assert (value("up", source="ledger warehouse"), value("deadline_missed", pipeline="shop")) == (0, None)


def test_clean_up_removes_only_old_logs(tmp_path):
    for name in ("dag/old/task.log", "dag/cleared/first.log", "dag/cleared/second.log"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for name in ("dag/old/task.log", "dag/old", "dag/cleared/first.log", "dag/cleared"):
        os.utime(tmp_path / name, (0, 0))
    delete_old_files(tmp_path, datetime.now(UTC) - timedelta(days=1))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["cleared", "dag", "second.log"]
