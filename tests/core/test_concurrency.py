"""Readers, kills, rivals and zombies."""

import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psycopg
import pytest

from tests.core.processes import exit_code, kill_after, start, wait_until
from tests.core.shop import FILES, SALES, Shop, build_plainly
from tests.support.project import MON, TUE, Folder, rows, snapshot, values

SLEEPERS = "from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()"
WAITERS = "from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()"


def test_eight_readers_see_fifty_publications_whole_and_never_wait(shop, warehouse, warehouse_uri):
    shop.close(MON, (0, "an", 1))
    shop.close(MON, (0, "an", 2))
    totals = """select (select sum(amount) from raw_shop.orders), (select sum(amount) from shop.sales),
        (select sum(balance) from shop.balances), (select total from shop.summary)"""
    done = threading.Event()

    def read():
        seen = set()
        # Any wait for a lock is an error.
        with psycopg.connect(warehouse_uri, autocommit=True, options="-c lock_timeout=1") as db:
            while not done.wait(0.01):
                seen.add(db.execute(totals).fetchone())
        return seen

    with ThreadPoolExecutor(8) as pool, psycopg.connect(warehouse_uri) as slow_reader:
        slow_reader.execute(totals)  # its locks would hold up, and so reveal, anything that shuts readers out
        readers = [pool.submit(read) for _ in range(8)]
        try:
            for number in range(1, 11):
                day = MON + timedelta(days=number)
                shop.close(day, (number, "an", 3), (100 + number, "bo", 5))
                shop.close(day, (number, "chi", 7))
                for version in (1, 2, 1):
                    shop("rollback", "--date", day, "--version", version, "--reason", "back and forth")
        finally:
            done.set()
        seen = set().union(*(reader.result() for reader in readers))

    assert values(warehouse, "select count(*) from dayclose.publications") == [52]
    assert len(seen) >= 15
    assert [each for each in seen if len(set(each)) != 1 or None in each] == []


def test_a_new_column_waits_for_a_long_query_without_holding_up_other_readers(shop, warehouse, warehouse_uri):
    shop.close(MON, (1, "an", 1))
    shop.write({"models/sales.sql": SALES % (", 1 as extra", "true")})
    shop.deliver(TUE, (2, "an", 1))
    with psycopg.connect(warehouse_uri) as slow_reader:
        slow_reader.execute("select from shop.sales")
        run = start("run", shop.path, "--date", TUE)
        wait_until(warehouse, f"select count(*) {WAITERS}")
        warehouse.execute("set lock_timeout = '20s'")
        assert values(warehouse, "select id from shop.sales") == [1]

    assert exit_code(run) == 0
    assert rows(warehouse, "select id, extra from shop.sales order by 1") == [(1, None), (2, 1)]


@pytest.mark.parametrize("seed", range(4))
def test_kill_9_at_25_random_moments_then_a_rerun_ends_in_plain_dbts_tables(seed, tmp_path, new_database, monkeypatch):
    chance, shop, oracle = random.Random(seed), Shop(tmp_path), new_database()
    days = [MON + timedelta(days=offset) for offset in range(3)]
    expected = {}
    for number, day in enumerate(days):
        orders = [(number, "an", 10 + number), (10 + number, chance.choice(["bo", "chi"]), 1)]
        shop.deliver(day, *orders)
        build_plainly(oracle, day, orders, FILES)
        expected[day] = snapshot(oracle)
    phases = ["wait", "ingest --source orders", "build", "gate", "publish", "teardown"]
    took, kills = {}, 0

    def close_phase_by_phase(day, uri, before):
        nonlocal kills
        for phase in phases:
            name, *options = phase.split()
            command = ("phase", name, shop.path, "--date", day, "--run", "nightly", *options)
            if name not in took:
                started = time.monotonic()
                assert exit_code(start(*command)) == 0
                took[name] = time.monotonic() - started
                continue
            if kills < 25 and (name in ("build", "publish") or chance.random() < 0.4):
                kills += kill_after(chance.random() * took[name], *command)
                assert snapshot(uri) in ([before, expected[day]] if name in phases[4:] else [before])
            shop.phase(name, day, *options)

    while kills < 25:
        uri, before = new_database(), {}
        monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
        for day in days:
            close_phase_by_phase(day, uri, before)
            before = snapshot(uri)
            assert before == expected[day]
        assert [each["versions"] for each in shop.json("status")] == [1, 1, 1]


def stalling(path):
    """A pipeline whose append model stalls for as long as the test holds advisory lock 1."""
    files = {
        "models/first.sql": "{{ config(materialized='incremental') }} select 1 as n",
        "models/second.sql": """
            {{ config(materialized='incremental', pre_hook='select pg_advisory_xact_lock_shared(1)') }}
            select n, '{{ env_var("BUILDER") }}'::text as builder from {{ ref('first') }}
        """,
    }
    return Folder(path, files)


def test_two_runs_of_one_date_publish_once(tmp_path, warehouse, monkeypatch):
    folder = stalling(tmp_path)
    warehouse.execute("select pg_advisory_lock(1)")
    monkeypatch.setenv("BUILDER", "older")
    older = start("run", folder.path, "--date", MON)
    wait_until(warehouse, f"select count(*) {WAITERS}")
    monkeypatch.setenv("BUILDER", "newer")
    newer = start("run", folder.path, "--date", MON)

    assert exit_code(older) == 3
    warehouse.execute("select pg_advisory_unlock(1)")
    assert exit_code(newer) == 0
    assert values(warehouse, "select builder from shop.second") == ["newer"]
    assert values(warehouse, "select count(*) from dayclose.publications") == [1]


def test_a_zombie_that_wakes_after_its_successor_changes_nothing(tmp_path, warehouse, monkeypatch):
    folder = stalling(tmp_path)
    monkeypatch.setenv("BUILDER", "monday")
    folder.run(MON)
    warehouse.execute("select pg_advisory_lock(1)")
    monkeypatch.setenv("BUILDER", "zombie")
    zombie = start("phase", "build", folder.path, "--date", TUE, "--run", "nightly")
    wait_until(warehouse, f"select count(*) {WAITERS}")
    os.kill(zombie.pid, signal.SIGSTOP)
    warehouse.execute("select pg_advisory_unlock(1)")

    monkeypatch.setenv("BUILDER", "successor")
    folder.phase("build", TUE)
    folder.phase("gate", TUE)
    os.kill(zombie.pid, signal.SIGCONT)
    assert exit_code(zombie) == 3
    publishers = [start("phase", "publish", folder.path, "--date", TUE, "--run", "nightly") for _ in range(2)]

    assert [exit_code(each) for each in publishers] == [0, 0]
    assert values(warehouse, "select builder from shop.second order by 1") == ["monday", "successor", "successor"]
    assert values(warehouse, "select count(*) from dayclose.publications") == [2]
    models = folder.json("report", "--date", TUE)["runs"][0]["models"]
    assert {model["name"]: model["reused"] for model in models} == {"first": True, "second": False}


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_the_queries_of_a_stopped_build_do_not_outlive_it(tmp_path, warehouse, stop):
    folder = Folder(
        tmp_path, {"models/slow.sql": "{{ config(materialized='table') }} select pg_sleep(600)::text as slept"}
    )
    run = start("run", folder.path, "--date", MON)
    wait_until(warehouse, f"select count(*) {SLEEPERS}")

    os.kill(run.pid, stop)

    assert exit_code(run) == {signal.SIGTERM: 1, signal.SIGKILL: -9}[stop]
    wait_until(warehouse, f"select count(*) = 0 {SLEEPERS}")
