import logging
import socket
import subprocess
import sys
from datetime import date

import psycopg
import pytest

from dayclose.errors import ConfigError, Refused
from dayclose.sources import wait_for_conditions, wait_for_source

DAY = date(2026, 1, 15)


class Clock:
    """Stands in for the time module. `events` happen once their second has come."""

    def __init__(self):
        self.now, self.events, self.warnings = 0, {}, []

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        for moment in [moment for moment in self.events if moment <= self.now]:
            self.events.pop(moment)()

    def on_late(self, message):
        self.warnings.append((self.now, message))


@pytest.fixture
def clock(monkeypatch, database):
    monkeypatch.setenv("AIRFLOW_CONN_CORE", database)
    monkeypatch.setattr("dayclose.sources.waiting.time", clock := Clock())
    return clock


@pytest.fixture
def wait(declare, clock):
    return lambda *conditions: wait_for_conditions(declare(wait=list(conditions)), DAY, clock.on_late)


def test_sql_is_polled_until_it_holds_and_warns_once(wait, clock, database):
    with psycopg.connect(database, autocommit=True) as db:
        db.execute("create table eod as select date '2026-01-14' as day")
        clock.events[200] = lambda: db.execute("insert into eod values ('2026-01-15')")
        wait({"connection": "core", "sql": "select 1 from eod where day = %(date)s", "poll": "1m", "warn_after": "90s"})
    assert clock.now == 210
    [(moment, message)] = clock.warnings
    assert moment == 90
    assert message.startswith("bank 2026-01-15: still waiting after 0:01:30: core returns no row for: select 1")


@pytest.mark.parametrize("value", ["false", "count(*) where false", "null", "'a' where false"])
def test_false_zero_and_null_do_not_hold_and_there_is_always_a_timeout(wait, clock, value):
    with pytest.raises(Refused, match="gave up after the timeout of 3:00:00"):
        wait({"connection": "core", "sql": f"select {value}", "poll": "2h"})
    assert clock.now == 3 * 3600


def test_a_wrong_query_fails_at_once(wait, clock):
    with pytest.raises(ConfigError, match='"nowhere" does not exist'):
        wait({"connection": "core", "sql": "select 1 from nowhere"})
    assert clock.now == 0


def test_a_hanging_query_is_cancelled(wait, clock):
    with pytest.raises(Refused, match="statement timeout"):
        wait({"connection": "core", "sql": "select 1 from pg_sleep(600)", "timeout": "0s"})


def test_an_outage_is_waited_out_and_logged(wait, clock, monkeypatch, database, caplog):
    caplog.set_level(logging.INFO)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("AIRFLOW_CONN_CORE", f"postgres://a:b@127.0.0.1:{closed.getsockname()[1]}/c")
        clock.events[45] = lambda: monkeypatch.setenv("AIRFLOW_CONN_CORE", database)
        wait({"connection": "core", "sql": "select true"})
    assert clock.now == 60
    assert "the connection core failed" in caplog.text


def test_conditions_are_watched_together(wait, clock):
    with pytest.raises(Refused, match=r"timeout of 0:02:00: there is no file .*second"):
        wait({"file": "first", "timeout": "3h"}, {"file": "second", "timeout": "2m", "warn_after": "1m"})
    assert (clock.now, len(clock.warnings)) == (120, 1)


def test_tasks_are_left_to_airflow(wait, caplog):
    caplog.set_level(logging.INFO)
    wait({"task": {"dag_id": "core", "task_id": "export"}})
    assert "not waiting here for core.export" in caplog.text


@pytest.mark.parametrize(
    ("settings", "writes", "ends"),
    [
        ({}, {10: "a.csv"}, 35),
        ({}, {10: "a.csv", 32: "a.csv"}, 70),  # still growing at the second look
        ({"files": 2}, {10: "a.csv", 70: "b.csv"}, 95),
        ({"marker": "{date}.done"}, {10: "a.csv", 100: "2026-01-15.done"}, 120),
    ],
)
def test_a_source_waits_until_its_files_are_complete(declare, clock, tmp_path, settings, writes, ends):
    for moment, name in writes.items():
        clock.events[moment] = lambda moment=moment, name=name: (tmp_path / name).write_text("x" * moment)
    source = {"file": {"path": "*.csv", "wait": {}, **settings}, "columns": {"n": "int"}}
    wait_for_source(declare(sources={"txn": source}), "txn", DAY, clock.on_late)
    assert clock.now == ends


def test_the_wait_phase_also_waits_for_sources_that_ask_for_it(declare, clock, tmp_path):
    clock.events[50] = (tmp_path / "a.csv").touch
    files = {"patient": {"path": "a.csv", "wait": {}}, "hasty": {"path": "never.csv"}}
    sources = {name: {"file": file, "columns": {"n": "int"}} for name, file in files.items()}
    wait_for_conditions(declare(sources=sources), DAY, clock.on_late)
    assert clock.now == 65


def test_waiting_imports_no_reader():
    script = "import sys, dayclose.sources; print(*{'pyarrow', 'httpx', 's3fs', 'paramiko'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
