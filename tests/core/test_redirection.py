"""How a project's SQL is led into the workspace, and what the guard does with SQL that gets past that."""

import pytest

from dayclose.warehouse.names import NEUTRAL, with_official_names
from dayclose.warehouse.publishing.definitions import is_same_sql
from dayclose.warehouse.redirect.names import Names
from dayclose.warehouse.redirect.rewriting import rewritten_text
from dayclose.warehouse.shapes import Location
from tests.support.project import MON, TUE, WED, Folder, plain_dbt, rows, snapshot, values

TABLES = {"models": {"+materialized": "table"}}
NAMES = Names(
    workspace=NEUTRAL,
    database="dw",
    schemas={"shop"},
    foreign={Location("shop", "theirs")},
    name_takers={"nextval", "to_regclass"},
)


@pytest.mark.parametrize(
    "sql",
    [
        'select * from "dw".@."orders" join dw.@.lines using (id), shop.theirs',
        "select 'shop.orders', $a$shop.orders$a$, E'it\\'s shop.x' /* shop.x /* shop.y */ shop.z */ from @.orders -- shop.x",
        "select shop.id, extract(year from shop.at) from @.orders shop join @.lines on shop.id is distinct from shop.n",
        "with shop as (select 1 as n) select shop.n, @.twice(shop.n) from shop, @.orders",
        "select nextval('@.keys'), '@.orders'::regclass, cast('@.orders' as regclass), md5('shop.orders')",
        "grant select on @.shop, @.orders to shop; comment on column @.orders.id is 'shop.orders'",
        "grant select on all tables in schema @ to bi; alter default privileges in schema other, @ grant select on tables to bi",
        "do $$ begin insert into @.audit values ('shop.audit'); end $$",
        "create function @.f() returns text language sql as 'select ''shop.x'' from @.orders'",
        "select other.shop.id from other.shop",
    ],
)
def test_names_lead_into_the_workspace_and_text_stays_text(sql):
    official = sql.replace('"dw".@.', '"dw"."shop".').replace("@", "shop")

    assert rewritten_text(official, NAMES) == sql.replace("@", "dayclose_w00000000_shop")


def test_a_functions_body_gets_its_official_names_back():
    body = "create function shop.f() returns void as $$ begin execute 'delete from shop.' || 'x'; end $$"

    redirected = rewritten_text(body, NAMES)

    assert ".redirect(" in redirected
    assert with_official_names(redirected, ["shop"]) == body.replace("function shop.", 'function "shop".')


def test_what_a_project_computes_from_names_and_catalogs_is_plain_dbts(tmp_path, warehouse_uri, new_database):
    """As a monitoring package does, it keys a history of columns on the table's name."""
    history = """
        {% macro record_columns() %}{% do (ref('orders'), ref('seen')) %}{% if execute %}
          {% set name = (ref('orders').schema ~ '.' ~ ref('orders').identifier) | upper %}
          {% for column in adapter.get_columns_in_relation(ref('orders')) %}
            insert into {{ ref('seen') }} select '{{ name }}', '{{ column.name }}', '{{ var("business_date") }}'
            where not exists (select from {{ ref('seen') }} where (relation, name) = ('{{ name }}', '{{ column.name }}'));
          {% endfor %}
          {% for node in graph.nodes.values() if node.name == 'orders' %}
            insert into {{ ref('seen') }} values ('{{ node.schema }}', '{{ node.tags | join }}', '{{ node.depends_on.nodes | join }}');
          {% endfor %}
        {% endif %}{% endmacro %}
    """
    files = {
        "macros/history.sql": history,
        "seeds/rates.csv": "rate\n1\n",
        "models/seen.sql": "{{ config(materialized='incremental') }} select '' as relation, '' as name, '' as day where false",
        "models/orders.sql": f"select 1 as id {{% if var('business_date') > '{MON}' %}}, 2 as added {{% endif %}}",
        "models/branch.sql": "select {{ 1 if target.schema == 'shop' else 0 }} as is_production, md5('{{ this.schema }}') as hashed",
        "models/spelled_out.sql": "-- {{ ref('orders') }}\nselect count(*), to_regclass('shop.' || 'orders') is not null as found from shop.orders",
        "models/measured.sql": """-- {{ ref('orders') }}
            select pg_relation_size(quote_ident(schemaname) || '.' || tablename) > 0 as by_name,
                pg_relation_size(to_regclass(name)) > 0 as by_oid, has_column_privilege(name, 'id', 'select'),
                query_to_xml(format('select count(*) from %I.%I', schemaname, tablename), false, true, '')::text
            from pg_tables, concat(schemaname, '.', tablename) name where (schemaname, tablename) = ('shop', 'orders')
        """,
        "models/catalogued.sql": """-- {{ ref('orders') }}
            select nspname::text, relname::text, relnatts, (select count(*) from information_schema.columns
                where (table_schema, table_name) = ('shop', 'orders'))
            from pg_class join pg_catalog.pg_namespace n on n.oid = relnamespace where relname = 'orders'
        """,
    }
    dynamic = "do $$ begin execute format('update %I.%I set id = id + 1', 'shop', 'orders'); end $$"
    folder, oracle = (
        Folder(tmp_path, files, TABLES | {"on-run-end": ["{{ record_columns() }}", dynamic]}),
        new_database(),
    )

    for day in (MON, TUE):
        folder.run(day)
        plain_dbt(tmp_path / "dbt", oracle, "shop", {"business_date": day})
        assert snapshot(warehouse_uri) == snapshot(oracle)


def test_what_gets_past_the_redirection_is_refused_before_it_commits(tmp_path, warehouse):
    folder = Folder(tmp_path, {"models/orders.sql": "select 1 as id"}, TABLES)
    folder.run(MON)
    warehouse.execute("""
        create schema app; create table app.log (n int); create view app.over_orders as select * from shop.orders;
        create function app.note() returns void language sql as 'insert into app.log values (1)';
        create procedure app.hide() language sql as 'revoke all on all tables in schema shop from public';
        create procedure app.do_this(text) language plpgsql as 'begin execute $1; end';
        create function app.has(name) returns bigint language sql as 'select count(*) from pg_tables where schemaname = $1'
    """)
    refused = {
        "select * from app.over_orders": "reads the official shop.orders",
        "{{ config(post_hook='select app.note()') }} select 1 as id": "writes to app.log",
        "{{ config(post_hook=after_commit('insert into app.log values (1); commit')) }} select 1 as id": "--with app.log",
        "{{ config(post_hook=after_commit('drop table app.log')) }} select 1 as id": "writes to app.log",
        "{{ config(pre_hook='create function f() returns int return 1') }} select 1 as id": "name its schema",
        "{{ config(pre_hook='do $$ begin grant pg_monitor to pg_signal_backend; end $$') }} select 1": "a role's members",
        "{{ config(post_hook='grant select on app.log to public') }} select 1 as id": "rights on the relation app.log",
        "{{ config(post_hook=after_commit('grant select (n) on app.log to public')) }} select 1 as id": "the column app.log.n",
        "{{ config(post_hook=\"call app.do_this('grant usage on schema app to public')\") }} select 1 as id": "the schema app",
        "{{ config(post_hook='call app.hide()') }} select 1 as id": "app.hide was made outside the project and grants",
        "select app.has('shop') as id": "looks up shop in the catalog",
        "select '{{ ref(\"orders\") }}'::regclass::text as name": "shop.other stores a name that PostgreSQL looked up",
    }
    for model, cause in refused.items():
        folder.write({"models/other.sql": model})
        assert cause in folder.run(TUE, expect=3)
        assert rows(warehouse, "select * from app.log") == []
    assert values(warehouse, "select has_any_column_privilege('public', 'app.log', 'select')") == [False]


def test_a_hooks_grant_opens_nothing_until_the_publication(tmp_path, warehouse, bi):
    grant = f"do $$ begin execute 'grant usage on schema {{{{ target.schema }}}} to {bi}'; end $$"
    seen = f"select count(*) from pg_namespace where nspname ~ '^dayclose_[wx]' and has_schema_privilege('{bi}', oid, 'usage')"
    warehouse.execute(f"create function public.open_workspaces() returns bigint language sql as $$ {seen} $$")
    files = {"models/open.sql": "select public.open_workspaces()"}
    folder = Folder(
        tmp_path, files, {"on-run-start": grant, "models": {"+materialized": "table", "+grants": {"select": [bi]}}}
    )
    warehouse.execute(f"create schema shop; alter default privileges grant usage on schemas to {bi}")

    folder.phase("build", WED)
    folder.phase("gate", WED)
    assert values(warehouse, f"select has_schema_privilege('{bi}', 'shop', 'usage')") == [False]
    folder.phase("publish", WED)

    assert values(warehouse, f"select has_schema_privilege('{bi}', 'dayclose_archive', 'usage')") == [False]
    warehouse.execute(f"set role {bi}")
    assert values(warehouse, "select * from shop.open") == [0]


def test_a_grant_on_all_tables_of_several_schemas_reaches_each_and_leaves_out_no_other_table(tmp_path, warehouse, bi):
    warehouse.execute(f"create schema shop; create table shop.theirs (n int); grant update on shop.theirs to {bi}")
    files = {
        "models/pg_tables.sql": "{{ config(schema='more') }} with pg_views as (select 1 as n) select * from pg_views"
    }
    hooks = [
        f"do $$ begin execute 'grant select on all tables in schema shop, shop_more to {bi}'; end $$",
        f"revoke update on all tables in schema shop from {bi}",
    ]
    folder = Folder(tmp_path, files, TABLES | {"on-run-end": hooks})
    for by_hand in (f"grant select on shop.theirs to {bi}", f"revoke update on shop.theirs from {bi}"):
        assert "changes the rights on the relation shop.theirs" in folder.run(MON, expect=3)
        warehouse.execute(by_hand)
    folder.run(MON)

    may = f"select has_table_privilege('{bi}', 'shop_more.pg_tables', 'select'), has_table_privilege('{bi}', 'shop.theirs', 'update')"
    assert rows(warehouse, may) == [(True, False)]
    assert values(warehouse, "table shop_more.pg_tables") == [1]


def test_quotes_count_in_a_text_and_not_round_a_schema():
    assert is_same_sql(
        """select nextval('"shop".s'::regclass) from "shop".t""", "select nextval('shop.s'::regclass) from shop.t"
    )
    assert not is_same_sql("""select '{"a"}'::text""", "select '{a}'::text")
    assert not is_same_sql('select "user" from t', "select user from t")


def test_a_table_that_was_dropped_by_hand_comes_back_only_when_asked(tmp_path, warehouse):
    model = "{{ config(materialized='incremental') }} select date '{{ var('business_date') }}' as day"
    folder = Folder(tmp_path, {"models/days.sql": model}, TABLES)
    folder.run(MON)
    warehouse.execute("drop table shop.days cascade")
    assert "shop.days: dropped by hand" in folder.run(TUE, expect=3)
    folder("waive", "--date", TUE, "--check", "official_tables_exist", "--reason", "an accident")
    assert values(warehouse, "select count(*) from shop.days") == [2]

    warehouse.execute("drop table shop.days cascade")
    folder.run(TUE, "--select", "days", "--full-refresh")
    assert values(warehouse, "select count(*) from shop.days") == [1]
