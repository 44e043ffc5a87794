"""Projects that know nothing of dayclose give the tables that plain dbt gives."""

from datetime import UTC, datetime, time
from unittest.mock import patch

import psycopg
import pytest

from tests.support.project import MON, TODAY, TUE, WED, Folder, plain_dbt, snapshot, values

EVENTS = f"""
    select n as id, day, day::timestamp + n * interval '1 hour' as at, n * extract(day from day)::int as amount
    from (select generate_series('2026-01-10', {TODAY}, '1 day')::date as day) days, generate_series(1, 3) n
"""
LATEST = f"select id, at, amount from {{{{ ref('events') }}}} where day = {TODAY} and id <> extract(day from day) - 11"
LONG = "a_name_as_long_as_dbt_allows_" + "x" * 22


def incremental(sql, **config):
    return f"{{{{ config(materialized='incremental', **{config}) }}}}\n{sql}"


PROJECTS = {
    "materializations": {
        "models/events.sql": "{{ config(materialized='table', unlogged=true) }}" + EVENTS,
        "models/passing.sql": "{{ config(materialized='ephemeral') }}" + LATEST,
        "models/a_view.sql": "select * from {{ ref('passing') }}",
        "models/stored.sql": "{{ config(materialized='materialized_view') }} select * from {{ ref('a_view') }}",
        "models/hooked.sql": """{{ config(post_hook="alter view {{ this }} set (security_barrier)") }} """ + LATEST,
        "models/on_hooked.sql": "select count(*) from {{ ref('hooked') }}",
        "models/exposures.yml": """
            exposures: [{name: board, type: dashboard, owner: {name: bi}, depends_on: [ref('a_view'), ref('hooked')]}]
        """,
        "models/blank.sql": "",
        "models/dropped.sql": "{{ config(materialized='table', post_hook='drop table {{ this }}') }} select 1 as n",
        "models/appended.sql": incremental(LATEST, incremental_strategy="append"),
        "models/replaced.sql": incremental(LATEST, incremental_strategy="delete+insert", unique_key="id"),
        "models/merged.sql": incremental(
            LATEST, incremental_strategy="merge", unique_key="id", merge_update_columns=["amount"]
        ),
        "models/always_new.sql": incremental(LATEST, full_refresh=True),
        "models/batched.sql": incremental(
            f"select *, {TODAY} as built_on from {{{{ ref('events') }}}}",
            incremental_strategy="microbatch",
            unique_key="at",
            event_time="at",
            begin="2026-01-11",
            batch_size="day",
        ),
        "models/events.yml": "models: [{name: events, config: {event_time: at}}]",
        "snapshots/by_time.sql": """
            {% snapshot by_time %}
            {{ config(target_schema='history', unique_key='id', strategy='timestamp', updated_at='at') }}
            select * from {{ ref('a_view') }}
            {% endsnapshot %}
        """,
        "snapshots/by_check.yml": """
            snapshots:
              - name: by_check
                relation: ref('a_view')
                config: {schema: past, unique_key: id, strategy: check, check_cols: [amount], updated_at: at}
        """,
    },
    "names": {
        "macros/names.sql": """
            {% macro generate_schema_name(custom, node) -%}
              {{ custom if custom and target.schema == 'shop' and target.name == 'prod' else target.schema }}
            {%- endmacro %}
        """,
        "seeds/Rates.csv": "code,rate\nusd,1.5\neur,\n",
        "models/sources.yml": """
            sources:
              - name: seeded
                schema: "{{ target.schema }}"
                tables: [{name: Rates, columns: [{name: code, data_tests: [unique]}]}, {name: beside}]
              - {name: outside, schema: "{{ env_var('OUTSIDE_SCHEMA') }}", tables: [{name: people}]}
        """,
        "models/from_seed.sql": "{{ config(schema='Finance Marts') }} select * from {{ source('seeded', 'Rates') }}",
        "models/from_beside.sql": "select * from {{ source('seeded', 'beside') }}",
        "models/by_name.sql": """{{ config(materialized='table') }} select * from {{ target.schema }}."Rates" """,
        "models/from_outside.sql": "{{ config(schema='s' * 63) }} select * from {{ source('outside', 'people') }}",
        "models/odd.sql": incremental(
            f"""select {TODAY} as "Ngày %s", 1 as "select", 'x' collate "C" as "a b", array[1] as list, '{{}}'::json as doc""",
            alias="Order 100%",
        ),
        f"models/{LONG}.sql": incremental(f"select {TODAY} as day"),
        "models/origins.sql": """
            -- it's the relation's name, as union_relations stores it
            select cast('{{ ref("from_seed").include(database=false) }}' as text) as origin, '{{ target.schema }}' as home
        """,
        "models/by_origin.sql": """
            select (select count(*) from {{ ref('origins') }} where origin in ('{{ ref("from_seed").include(database=false) }}')),
                table_to_xml('{{ ref("odd") }}', true, true, '')::text like '%{{ var("business_date") }}%' as reads_today
        """,
        "models/catalogued.sql": """
            {{ config(materialized='table') }}
            select count(*) from information_schema.tables where table_schema = '{{ ref("origins").schema }}' and table_name = 'origins'
        """,
        "models/prices_v1.sql": "select 1 as price",
        "models/prices_v2.sql": "select 2.5 as price",
        "models/latest_price.sql": "select * from {{ ref('prices') }} union all select * from {{ ref('prices', v=1) }}",
        "models/prices.yml": "models: [{name: prices, latest_version: 2, versions: [{v: 1}, {v: 2}]}]",
    },
    "hooks_and_tests": {
        "packages.yml": "packages: [{local: vendor/helpers}]",
        "vendor/helpers/dbt_project.yml": "name: helpers",
        "vendor/helpers/macros/triple.sql": "{% macro triple(value) %}({{ value }}) * 3{% endmacro %}",
        "vendor/helpers/models/packaged.sql": "select {{ triple(2) }} as six",
        "functions/halve.sql": "select value / 2",
        "functions/halve.yml": "functions: [{name: halve, arguments: [{name: value, data_type: int}], returns: {data_type: int}}]",
        "models/events.sql": "{{ config(materialized='table') }}" + EVENTS,
        "models/uses.sql": """
            select {{ target.schema }}.twice(six) as twelve, {{ function('halve') }}(six) as three, {{ helpers.triple(1) }} as t
            from {{ ref('helpers', 'packaged') }}
        """,
        "models/trimmed.sql": """
            {{ config(materialized='incremental', pre_hook="set timezone = 'Asia/Tokyo'",
                post_hook="delete from " ~ this ~ " where at::date < '" ~ var('business_date') ~ "'::date - 1") }}
        """
        + LATEST,
        "models/zone.sql": "{{ config(materialized='table') }} select current_setting('timezone') from {{ ref('trimmed') }}",
        "models/by_day.sql": f"{{{{ config(enabled=var('business_date') != '{TUE}', materialized='table') }}}} select {TODAY} as day",
        "models/parents.sql": "{{ config(materialized='table') }} select distinct id from {{ ref('events') }}",
        "models/children.sql": incremental(
            "select id, amount::numeric(9, 2) from {{ ref('events') }}", on_schema_change="fail"
        ),
        "models/doubled.sql": "select id * 2 as id from {{ ref('parents') }}",
        "models/schema.yml": """
            models:
              - name: parents
                config: {contract: {enforced: true}}
                columns: [{name: id, data_type: int, constraints: [{type: primary_key}]}]
              - name: children
                config: {contract: {enforced: true}}
                columns:
                  - {name: id, data_type: int, constraints: [{type: foreign_key, to: ref('parents'), to_columns: [id]}]}
                  - {name: amount, data_type: "numeric(9,2)", constraints: [{type: check, expression: amount > 0}]}
              - name: events
                columns:
                  - name: id
                    data_tests:
                      - unique: {config: {where: "day = '{{ var('business_date') }}'"}}
                      - unique: {name: repeated_ids, config: {severity: warn, store_failures: true}}
            unit_tests:
              - {name: doubles, model: doubled, given: [{input: ref('parents'), rows: [{id: 2}]}], expect: {rows: [{id: 4}]}}
        """,
    },
}
ON_RUN_START = "create or replace function {{ target.schema }}.twice(int) returns int language sql as 'select $1 * 2'"


@pytest.mark.parametrize("name", PROJECTS)
def test_the_official_tables_are_plain_dbts(name, tmp_path, warehouse_uri, new_database, monkeypatch):
    monkeypatch.setenv("OUTSIDE_SCHEMA", "outside")
    oracle = new_database()
    for uri in (oracle, warehouse_uri):
        with psycopg.connect(uri) as db:
            db.execute("create schema outside; create table outside.people as select 'an' as name")
            db.execute("create schema shop; create table shop.beside as select 1 as n")
    folder = Folder(tmp_path, PROJECTS[name], {"on-run-start": ON_RUN_START})
    if name == "names":
        plain_dbt(tmp_path / "dbt", oracle, "shop", {"business_date": MON}, "seed")

    for day in (MON, TUE, WED):
        folder.run(day)
        with patch("dbt.task.run.get_invocation_started_at", return_value=datetime.combine(day, time(23), UTC)):
            plain_dbt(tmp_path / "dbt", oracle, "shop", {"business_date": day})
        assert snapshot(warehouse_uri) == snapshot(oracle)

    folder("restate", "--from", TUE, "--reason", "again")
    assert snapshot(warehouse_uri) == snapshot(oracle)


def test_a_test_whose_config_reads_the_date_sees_each_date(tmp_path, warehouse):
    files = {
        "models/days.sql": f"select {TODAY} as day, nullif({TODAY}, '{TUE}') as known",
        "models/days.yml": """
            models:
              - name: days
                columns: [{name: known, data_tests: [{not_null: {config: {where: "day = '{{ var('business_date') }}'"}}}]}]
        """,
    }
    folder = Folder(tmp_path, files)
    folder("bake")
    folder.run(MON)

    assert "test not_null_days_known" in folder.run(TUE, expect=3)


def test_a_failed_unit_test_or_hook_quarantines_the_date(tmp_path, warehouse):
    files = {
        "models/one.sql": "select 1 as n",
        "models/one.yml": "unit_tests: [{name: is_two, model: one, given: [], expect: {rows: [{n: 2}]}}]",
    }
    assert "unit_test is_two" in Folder(tmp_path / "a", files).run(MON, expect=3)

    hooked = Folder(tmp_path / "b", {"models/one.sql": "select 1 as n"}, {"on-run-end": "select misspelt"})
    assert "misspelt" in hooked.run(MON, expect=3)
    assert values(warehouse, "select tablename from pg_tables where schemaname = 'shop'") == []


def test_the_selection_is_built_with_its_ancestors_and_only_part_is_published(tmp_path, warehouse):
    files = {
        "models/staging/base.sql": incremental(f"select {TODAY} as day"),
        "models/marts/days.sql": "{{ config(tags='eod') }} select count(*) as days from {{ ref('base') }}",
        "models/marts/broken.sql": "select misspelt",
        "tests/flaky.sql": "{{ config(tags='flaky') }} select 1 from {{ ref('days') }}, {{ ref('base') }}",
        "tests/across.sql": "select 1 from {{ ref('days') }}, {{ ref('broken') }}",
    }
    folder = Folder(
        tmp_path,
        files,
        dbt={"select": "tag:eod", "exclude": "tag:flaky"},
        publish={"schema": "shop", "select": "path:models/marts"},
    )
    folder.run(MON, "--to", TUE)

    assert values(warehouse, "select tablename from pg_tables where schemaname = 'shop'") == ["days"]
    assert values(warehouse, "select days from shop.days") == [2]
    folder.configure(dbt={"select": "tag:misspelt"})
    assert "dbt.select: tag:misspelt has nothing" in folder("check", expect=2)
