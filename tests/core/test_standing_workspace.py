"""The workspace that goes from night to night, and the archive of changes behind it."""

import psycopg
import pytest

from tests.support.project import FRI, MON, THU, TODAY, TUE, WED, Folder, rows, values

FACT = """
    {{ config(materialized='incremental', unique_key='id', indexes=[{'columns': ['id']}]) }}
    select id, var_day as day from generate_series(1, {{ 2 if is_incremental() else 500 }}) id
""".replace("var_day", TODAY)
FAILS_ON_DEMAND = "select from {{ ref('fact') }} where {{ var('bad', 'false') }} limit 1"
BAD = ("--vars", '{"bad": "true"}')


@pytest.fixture
def folder(tmp_path, warehouse):
    folder = Folder(tmp_path, {"models/fact.sql": FACT, "tests/bad.sql": FAILS_ON_DEMAND})
    folder.run(MON)
    return folder


def schemas(db, letters):
    return values(db, f"select nspname from pg_namespace where nspname ~ '^dayclose_[{letters}]\\d' order by 1")


def archived_rows(db):
    logs = values(
        db, "select tablename from pg_tables where schemaname = 'dayclose_archive' and tablename ~ '^changes'"
    )
    return sum(values(db, f"select count(*) from dayclose_archive.{log}")[0] for log in logs)


def test_no_night_copies_the_rows_that_it_does_not_change(folder, warehouse):
    untouched = "select xmin::text from shop.fact where id = 9 union all select xmin::text from dayclose_w00000001_shop.fact where id = 9"
    before = values(warehouse, untouched)

    for _ in range(3):
        folder.run(TUE, *BAD, expect=3)
    folder.run(TUE)
    folder.run(TUE, "--vars", '{"other": 1}')
    folder("rollback", "--date", TUE, "--reason", "no")
    folder.run(WED)

    assert values(warehouse, untouched) == before
    assert archived_rows(warehouse) == 8
    assert (len(schemas(warehouse, "w")), len(schemas(warehouse, "q"))) == (1, 1)
    days = "select day, count(*) from ({}) rows group by 1 order by 1"
    assert rows(warehouse, days.format("table shop.fact")) == [(MON, 498), (WED, 2)]
    assert rows(warehouse, days.format(folder("sql", "--date", MON, "--table", "fact"))) == [(MON, 500)]
    quarantined = folder("sql", "--date", TUE, "--table", "fact", "--version", "quarantined")
    assert rows(warehouse, days.format(quarantined)) == [(MON, 498), (TUE, 2)]


@pytest.mark.parametrize(
    "hook",
    [
        "truncate {{ this }}",
        "alter table {{ this }} disable trigger user; delete from {{ this }}; alter table {{ this }} enable trigger user",
        "set session_replication_role = replica; delete from {{ this }}",
        "alter table {{ this }} alter id type int using id + 1000",
    ],
)
def test_a_change_that_no_trigger_sees_is_still_undone_and_published(folder, warehouse, hook):
    hooked = FACT.replace("config(", f'config(post_hook="{hook}; insert into {{{{ this }}}} values (0)", ')
    folder.write({"models/fact.sql": hooked})
    folder.run(TUE, *BAD, expect=3)
    folder.write({"models/fact.sql": FACT})
    folder.run(TUE)
    assert rows(warehouse, "select count(*), max(id) from shop.fact") == [(500, 500)]

    folder.write({"models/fact.sql": hooked})
    folder.run(WED)
    assert values(warehouse, "select id from shop.fact where id < 1000") == [0]


def test_a_clock_column_adds_nothing_to_the_archive(tmp_path, warehouse):
    model = f"""{{{{ config(materialized='table') }}}}
        select id, case when id = 1 then {TODAY} end as day, now() as built_at, '{{{{ invocation_id }}}}' as run
        from generate_series(1, 300) id"""
    folder, stamps = Folder(tmp_path, {"models/mart.sql": model}), {}
    for day in (MON, TUE, WED):
        folder.run(day)
        stamps[day] = rows(warehouse, "select built_at, run, count(*) from shop.mart group by 1, 2")
    folder.run(WED)
    folder("rollback", "--date", WED, "--reason", "the first")

    assert archived_rows(warehouse) == 4
    assert rows(warehouse, "select built_at, run, count(*) from shop.mart group by 1, 2") == stamps[WED]
    for day, expected in stamps.items():
        version = folder("sql", "--date", day, "--table", "mart")
        assert rows(warehouse, f"select built_at, run, count(*) from ({version}) old group by 1, 2") == expected
    assert len({each[0] for each in stamps.values()}) == 3


def test_columns_altered_by_hand_are_followed_and_take_nothing_from_earlier_versions(folder, warehouse):
    with pytest.raises(psycopg.errors.DependentObjectsStillExist):
        warehouse.execute("alter table shop.fact drop column day")
    warehouse.execute(
        "alter table shop.fact rename day to closed_on; alter table shop.fact add note text default 'old'"
    )
    folder.write({"models/fact.sql": FACT.replace("as day", "as closed_on, 'new' as note")})

    folder.run(TUE, "--to", WED)
    folder("restate", "--from", WED, "--select", "fact", "--reason", "again")

    expected = [(MON, "old", 498), (WED, "new", 2)]
    assert rows(warehouse, "select closed_on, note, count(*) from shop.fact group by 1, 2 order by 1") == expected
    assert values(warehouse, f"select distinct day from ({folder('sql', '--date', MON, '--table', 'fact')}) old") == [
        MON
    ]


def test_an_edit_past_the_trigger_is_never_silently_undone(folder, warehouse):
    warehouse.execute("set session_replication_role = replica; delete from shop.fact where id in (2, 3); reset all")

    assert "edited by hand" in folder.run(TUE, expect=3)
    folder.run(TUE)

    assert values(warehouse, "select id from shop.fact where id < 5 order by 1") == [1, 2, 4]


def test_teardown_leaves_the_workspace_of_a_date_that_is_under_way(tmp_path, warehouse):
    folder = Folder(tmp_path, {"models/day.sql": f"select {TODAY} as day"}, retention={"days": 1})
    folder.phase("build", MON)
    folder.run(TUE, "--to", FRI)
    folder("prune")

    folder.phase("gate", MON)
    folder.phase("publish", MON)
    folder.phase("teardown", MON)

    assert values(warehouse, folder("sql", "--date", MON, "--table", "day")) == [MON]
    assert values(warehouse, "select day from shop.day") == [FRI]
    assert len(schemas(warehouse, "w")) == 1


def test_hooks_that_share_a_sequence_and_a_table_start_again_on_a_retry(tmp_path, warehouse):
    start = "create sequence if not exists shop.keys; create table if not exists shop.audit (day date)"
    files = {
        "models/fact.sql": f"{{{{ config(materialized='incremental') }}}} select nextval('shop.keys') as key, {TODAY} as day",
        "models/flaky.sql": "{{ config(materialized='table') }} select 1 / {{ env_var('DIVISOR') }} from {{ ref('fact') }}",
    }
    folder = Folder(tmp_path, files, {"on-run-start": [start, f"insert into shop.audit values ({TODAY})"]})
    with pytest.MonkeyPatch.context() as patch:
        for day in (WED, THU):
            patch.setenv("DIVISOR", "0")
            folder.phase("build", day, expect=3)
            patch.setenv("DIVISOR", "1")
            for phase in ("build", "gate", "publish"):
                folder.phase(phase, day)
        folder("restate", "--from", WED, "--select", "flaky", "--reason", "again")

    assert rows(warehouse, "select * from shop.fact order by 1") == [(1, WED), (2, THU)]
    assert values(warehouse, "select * from shop.audit order by 1") == [WED, THU]


def test_the_last_hooks_see_every_node_though_a_retry_builds_none(tmp_path, warehouse, bi, monkeypatch):
    revoke = (
        f"{{% for result in results %}} revoke all on {{{{ result.node.relation_name }}}} from {bi}; {{% endfor %}}"
    )
    hooks = {"on-run-end": ["select 1 / {{ env_var('DIVISOR') }}", revoke]}
    folder = Folder(tmp_path, {"models/salaries.sql": "{{ config(materialized='table') }} select 1 as n"}, hooks)
    warehouse.execute(f"create schema shop; alter default privileges in schema shop grant select on tables to {bi}")
    monkeypatch.setenv("DIVISOR", "0")
    folder.phase("build", MON, expect=3)

    monkeypatch.setenv("DIVISOR", "1")
    for phase in ("build", "gate", "publish"):
        folder.phase(phase, MON)

    assert folder.json("report", "--date", MON)["runs"][0]["models"][0]["reused"]
    assert values(warehouse, f"select has_table_privilege('{bi}', 'shop.salaries', 'select')") == [False]


def test_a_retried_rerun_runs_the_last_hooks_on_the_state_before_the_date(tmp_path, warehouse, monkeypatch):
    files = {
        "models/runs.sql": "{{ config(materialized='incremental') }} select 1 as n where false",
        "models/todays_runs.sql": f"select {TODAY} as day, * from {{{{ ref('runs') }}}}",
    }
    last = [
        "select 1 / {{ env_var('DIVISOR') }}",
        "create table if not exists shop.audit (n int); insert into shop.audit values (1); insert into shop.runs values (1)",
    ]
    folder = Folder(tmp_path, files, {"on-run-end": last})
    monkeypatch.setenv("DIVISOR", "1")
    folder.run(MON, "--to", TUE)
    monkeypatch.setenv("DIVISOR", "0")
    folder.phase("build", TUE, expect=3)

    monkeypatch.setenv("DIVISOR", "1")
    for phase in ("build", "gate", "publish"):
        folder.phase(phase, TUE)

    assert [len(rows(warehouse, f"table shop.{table}")) for table in ("audit", "runs", "todays_runs")] == [2, 2, 2]
