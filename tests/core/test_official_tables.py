"""What readers keep while official tables change, and what dayclose leaves alone."""

import uuid

import psycopg
import pytest

from tests.core.shop import FILES, SALES, Shop, build_plainly
from tests.support.project import MON, TUE, WED, Folder, rows, snapshot, values

TABLES = {"models": {"+materialized": "table"}}


@pytest.fixture
def bi(warehouse):
    name = f"bi_{uuid.uuid4().hex}"
    warehouse.execute(f"create role {name}")
    return name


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
    assert read_as(warehouse, bi, "select doubled, note from shop.sales, shop.summary") == [(None, None)]
    assert read_as(warehouse, bi, "select * from board") == [(1, 10)]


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
