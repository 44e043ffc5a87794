"""What readers keep while official tables change, and what dayclose leaves alone."""

import psycopg
import pytest

from tests.core.shop import FILES, SALES, Shop, build_plainly
from tests.support.project import MON, TUE, WED, Folder, plain_dbt, rows, snapshot, values

TABLES = {"models": {"+materialized": "table"}}


def read_as(db, role, query):
    with db.transaction():
        db.execute(f"set local role {role}")
        return rows(db, query)


def test_a_view_and_a_grant_survive_restatement_rollback_and_a_new_column(shop, warehouse, bi):
    shop.close(MON, (1, "an", 10))
    warehouse.execute(f"grant usage on schema shop to {bi}; grant select on shop.sales, shop.summary to {bi}")
    warehouse.execute(
        f"create view board as select id, total from shop.sales, shop.summary; alter view board owner to {bi}"
    )

    shop.write({"models/sales.sql": SALES % (", amount * 2 as doubled", "true")})
    shop.write({"models/summary.sql": FILES["models/summary.sql"].replace("select", "select 'x'::text as note,")})
    shop("restate", "--from", MON, "--reason", "a new column")
    assert read_as(warehouse, bi, "select doubled, note from shop.sales, shop.summary") == [(20, "x")]

    shop("rollback", "--date", MON, "--reason", "not yet")
    assert read_as(warehouse, bi, "select * from shop.sales, shop.summary") == [(MON, 1, "an", 10, MON, 10)]
    assert read_as(warehouse, bi, "select * from board") == [(1, 10)]

    shop("rollback", "--date", MON, "--version", 2, "--reason", "now")
    warehouse.execute("create view notes as select doubled, note from shop.sales, shop.summary")
    assert rows(warehouse, "table notes") == [(20, "x")]
    shop("rollback", "--date", MON, "--version", 1, "--reason", "not after all")
    assert rows(warehouse, "table notes") == [(None, None)]


def test_a_dropped_or_retyped_column_is_refused_with_the_way_forward(tmp_path, warehouse):
    folder = Folder(tmp_path, {"models/rates.sql": "select 1.23::numeric(18,2) as rate, 1 as old"}, TABLES)
    folder.run(MON)
    warehouse.execute("create view board as select old from shop.rates")
    folder.write({"models/rates.sql": "select 1.23456 as rate, 2 as new"})

    message = folder.run(TUE, expect=3)

    assert "the column rate of shop.rates changed from numeric(18,2) to numeric" in message
    assert (
        "the column old of shop.rates was dropped. These views depend on it, and must be changed first: public.board"
        in message
    )
    assert rows(warehouse, "select rates::text from shop.rates") == [("(1.23,1)",)]

    warehouse.execute("drop view board")
    for line in message.splitlines():
        warehouse.execute(line.partition("accept the change with: ")[2].partition(";")[0])
    folder.run(TUE)
    assert rows(warehouse, "select rates::text from shop.rates") == [("(1.23456,2)",)]
    assert rows(warehouse, f"select old::text from ({folder('sql', '--date', MON, '--table', 'rates')}) old")


def test_only_rows_that_differ_are_written_and_a_hand_edit_is_refused(tmp_path, warehouse):
    items = """
        select n, (case when n = 1 then '{{ var("business_date") }}' else '' end) as note, '{}'::json as extra
        from (values (1), (2), (2), (3), (4)) items (n)
    """
    folder = Folder(tmp_path, {"models/items.sql": items})
    folder.run(MON)
    untouched = "select xmin::text from shop.items where n in (2, 4)"
    before = values(warehouse, untouched)

    folder.run(TUE)
    assert values(warehouse, untouched) == before
    assert rows(warehouse, "select n, note from shop.items where n < 3 order by 1") == [(1, str(TUE)), (2, ""), (2, "")]

    for edit in ("update shop.items set note = 'edited'", "delete from shop.items", "truncate shop.items"):
        with pytest.raises(psycopg.errors.ObjectNotInPrerequisiteState, match="dayclose restate"):
            warehouse.execute(edit)
    folder.run(TUE)
    assert rows(warehouse, "select n, note from shop.items order by 1") == [
        (1, str(TUE)),
        (2, ""),
        (2, ""),
        (3, ""),
        (4, ""),
    ]


def test_dbts_indexes_grants_and_comments_apply_and_the_workspace_stays_shut(tmp_path, warehouse, bi):
    config = "materialized='incremental', persist_docs={'relation': true, 'columns': true}"
    wanted = f"indexes=[{{'columns': ['id'], 'unique': true}}], grants={{'select': ['{bi}']}}"
    files = {
        "models/items.sql": f"{{{{ config({config}, {wanted}) }}}} select {{{{ var('id', 1) }}}} as id",
        "models/items.yml": """models: [{name: items, description: "It's 100%", columns: [{name: id, description: Key}]}]""",
    }
    hooks = {"on-run-end": f"grant usage on schema {{{{ target.schema }}}} to {bi}"}
    folder = Folder(tmp_path, files, hooks)
    folder.phase("build", MON)
    workspace = folder.json("report", "--date", MON)["runs"][0]["workspace"]
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        read_as(warehouse, bi, f"select * from {workspace}.items")
    folder.phase("gate", MON)
    folder.phase("publish", MON)

    assert read_as(warehouse, bi, "select * from shop.items") == [(1,)]
    comments = "select obj_description('shop.items'::regclass), col_description('shop.items'::regclass, 1)"
    assert rows(warehouse, comments) == [("It's 100%", "Key")]
    indexes = "select indexdef ~ 'UNIQUE' from pg_indexes where schemaname = 'shop'"
    assert values(warehouse, indexes) == [True]
    assert "duplicate key" in folder.run(TUE, expect=3)

    folder.write({"models/items.sql": f"{{{{ config({config}) }}}} select 1 as id from generate_series(1, 2)"})
    folder.run(TUE, "--full-refresh")
    assert values(warehouse, indexes) == []
    assert values(warehouse, f"select has_table_privilege('{bi}', 'shop.items', 'select')") == [False]


def test_a_type_made_in_the_workspace_is_refused(tmp_path, warehouse):
    hooks = {"on-run-start": "create type {{ target.schema }}.mood as enum ('good')"}
    folder = Folder(tmp_path, {"models/moods.sql": "select 'good'::{{ target.schema }}.mood as mood"}, hooks)

    assert "the column mood of shop.moods has a type that the project creates" in folder.run(MON, expect=3)


def test_two_pipelines_cannot_share_a_table(tmp_path, warehouse):
    Folder(tmp_path / "a", {"models/items.sql": "select 1 as id"}).run(MON)
    other = Folder(tmp_path / "b", {"models/items.sql": "select 2 as id"}, name="other")

    assert "shop.items belongs to the pipeline shop" in other.run(MON, expect=2)


def test_existing_tables_are_refused_untouched_until_they_are_adopted(
    tmp_path, warehouse, warehouse_uri, new_database, bi
):
    history = {
        "snapshots/history.yml": """
            snapshots:
              - {name: history, relation: ref('balances'), config: {unique_key: buyer, strategy: check, check_cols: all}}
        """
    }
    orders = {MON: [(1, "an", 10)], TUE: [(2, "an", 5), (3, "bo", 1)], WED: [(4, "bo", 2)]}
    oracle = new_database()
    for day in orders:
        build_plainly(oracle, day, orders[day], FILES | history)
    for day in (MON, TUE):
        build_plainly(warehouse_uri, day, orders[day], FILES | history)
    warehouse.execute(f"grant usage on schema shop to {bi}; grant select on shop.summary to {bi}")
    warehouse.execute(f"create view board as select total from shop.summary; alter view board owner to {bi}")
    before = snapshot(warehouse_uri)
    shop = Shop(tmp_path, history)

    assert "dayclose adopt" in shop.close(WED, *orders[WED], expect=2)
    assert snapshot(warehouse_uri) == before
    assert f"has rows of {TUE}" in shop("adopt", "--as-of", MON, expect=3)

    shop("adopt", "--as-of", TUE)
    assert snapshot(warehouse_uri) == before
    assert "adopted as of" in shop("restate", "--from", TUE, "--reason", "no", expect=2)
    shop.run(WED)

    compared = {
        "ignore": ("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"),
        "schemas": ["shop", "raw_shop"],
    }
    assert snapshot(warehouse_uri, **compared) == snapshot(oracle, **compared)
    assert read_as(warehouse, bi, "select * from board") == [(18,)]


def test_repeated_rows_keep_their_number(tmp_path, warehouse):
    folder = Folder(tmp_path, {"models/items.sql": "select n from unnest(array{{ var('items') }}::numeric[]) n"})
    for day, items in zip((MON, TUE, WED), ("[1, 1, 2, 3.0]", "[1, 2, 2, 3.00]", "[]"), strict=True):
        folder.run(day, "--vars", f'{{"items": "{items}"}}')
        assert f"[{', '.join(values(warehouse, 'select n::text from shop.items order by 1'))}]" == items
    assert len(rows(warehouse, folder("sql", "--date", MON, "--table", "items"))) == 4


def test_a_publication_never_changes_a_table_that_refers_to_an_official_one(tmp_path, warehouse, warehouse_uri):
    people = "{{ config(indexes=[{'columns': ['id'], 'unique': true}]) }} select * from (values {{ var('rows') }}) v (id, name)"
    folder = Folder(tmp_path, {"models/people.sql": people}, TABLES)
    plain_dbt(tmp_path / "dbt", warehouse_uri, "shop", {"rows": "(1, 'ann'), (2, 'bob')"})
    warehouse.execute(
        "create table notes (id int references shop.people (id) on delete cascade); insert into notes values (1), (2)"
    )
    folder.configure(dbt={"vars": {"rows": "(1, 'anne'), (2, 'bob')"}})
    folder("adopt", "--as-of", MON)

    folder.run(TUE)
    assert "its foreign key would then change notes" in folder.run(
        WED, "--vars", """{"rows": "(2, 'bob')"}""", expect=3
    )

    assert rows(warehouse, "select id, name from notes join shop.people using (id) order by 1") == [
        (1, "anne"),
        (2, "bob"),
    ]


def test_what_hooks_keep_is_adopted_with_the_models(tmp_path, warehouse, warehouse_uri):
    hooks = [
        "create schema if not exists audit; create table if not exists audit.runs (id serial, day date)",
        "create sequence if not exists {{ target.schema }}.keys",
        "create or replace function {{ target.schema }}.key() returns bigint language sql as $$ select nextval('shop.keys') $$",
        "insert into audit.runs (day) values ('{{ var(\"business_date\") }}'); insert into audit.by_hand values (1)",
    ]
    folder = Folder(
        tmp_path,
        {"models/keyed.sql": "{{ config(materialized='incremental') }} select shop.key()"},
        {"on-run-start": hooks},
    )
    warehouse.execute("create schema audit; create table audit.by_hand (n int)")
    plain_dbt(tmp_path / "dbt", warehouse_uri, "shop", {"business_date": MON})

    folder("adopt", "--as-of", MON)
    assert "--with audit.by_hand" in folder.run(TUE, expect=3)
    folder("adopt", "--as-of", MON, "--with", "audit.by_hand")
    folder.run(TUE, "--to", WED)

    assert values(warehouse, "select key from shop.keyed order by 1") == [1, 2, 3]
    assert rows(warehouse, "select * from audit.runs order by 1") == [(1, MON), (2, TUE), (3, WED)]
    assert values(warehouse, "select count(*) from audit.by_hand") == [3]


def test_the_ledger_keeps_no_row_and_no_value_of_an_env_var(tmp_path, warehouse, monkeypatch):
    monkeypatch.setenv("PEPPER", "k3y-for-hashing")
    files = {
        "models/hashed.sql": "select md5('{{ env_var(\"PEPPER\") | reverse }}') as hash, '{{ env_var(\"PEPPER\") }}' as plain",
        "models/misspelt.sql": "select \"{{ env_var('PEPPER') }}\"",
        "models/cast.sql": "{{ config(materialized='table') }} select concat('111-', '11-1111')::int",
        "models/raised.sql": """{{ config(pre_hook="do $$ begin raise 'bad: %', concat('111-', '11-1111'); end $$") }} select 1""",
        "models/twice.sql": "{{ config(materialized='table', indexes=[{'columns': ['id'], 'unique': true}]) }} select concat('111-', '11-1111') as id from generate_series(1, 2)",
    }
    refusal = Folder(tmp_path, files).run(MON, expect=3)

    assert all(f"model {name}" in refusal for name in ("misspelt", "cast", "raised", "twice"))
    tables = values(warehouse, "select tablename from pg_tables where schemaname = 'dayclose'")
    ledger = str([rows(warehouse, f"select whole::text from dayclose.{table} whole") for table in tables])
    assert "invalid input syntax for type integer" in ledger
    assert [secret for secret in ("111-11-1111", "k3y-for", "gnihsah") if secret in ledger] == []


def test_hooks_grant_and_revoke_on_loaded_sources_too(shop, warehouse, bi):
    warehouse.execute(
        f"create schema raw_shop; alter default privileges in schema raw_shop grant select on tables to {bi}"
    )
    may_read = f"select has_table_privilege('{bi}', 'raw_shop.orders', 'select')"
    shop.close(MON, (1, "an", 1))
    assert values(warehouse, may_read) == [True]

    shop.write({"models/shut.sql": f"{{{{ config(post_hook='revoke all on raw_shop.orders from {bi}') }}}} select 1"})
    shop.close(TUE, (2, "an", 1))
    shop.write({"models/shut.sql": None})
    shop.close(WED, (3, "an", 1))

    assert values(warehouse, may_read) == [False]
