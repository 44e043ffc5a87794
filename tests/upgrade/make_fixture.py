"""Writes tests/upgrade/format_1 with the release of commit 3c38a6b, the last to write ledger format 1.

    python -m tests.upgrade.make_fixture PATH_TO_THE_OLD_DAYCLOSE_COMMAND

The folder gets:
    warehouse.sql   the warehouse, published up to THU, with FRI quarantined
    plain.sql       what plain dbt made of the same dates up to TUE; the project and its inputs do not change after that
    shop/           the pipeline
    answers.json    the old release's `status`, and the rows that its `sql` gave for each date, version and table
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

import psycopg

from dayclose.warehouse.scratch import scratch_server
from tests.support.project import FRI, MON, THU, TODAY, TUE, WED, Folder
from tests.upgrade.fixture import (
    ANALYST,
    FIXTURE,
    INTERN,
    SALT,
    build_plainly,
    create_readers,
    deliver,
    postgres_program,
    rows_of_query,
)

ADOPTED, PRUNED, KEPT = date(2026, 1, 5), date(2026, 1, 6), date(2026, 1, 7)

OUTSIDE = f"""
    create schema crm;
    create table crm.people (name text, tier text, email text);
    insert into crm.people values ('ann', 'gold', 'ann@example.com'), ('bob', 'iron', 'bob@example.com');
    create schema shop;
    grant usage on schema shop to {ANALYST}, {INTERN};
    alter default privileges in schema shop grant select on tables to {ANALYST}, {INTERN};
"""
USERS_VIEW = f"""
    create schema bi;
    create view bi.on_top as select buyer, balance from shop.masked_under_a_view;
    grant usage on schema bi to {INTERN};
    grant select on bi.on_top to {INTERN};
"""

ORDERS = "{{ source('raw', 'orders') }}"
NEW_ONLY = f"{{% if is_incremental() %}} where business_date = {TODAY} {{% endif %}}"
DATED = "meta={'dayclose': {'date_column': 'business_date'}}"
MASKED = (
    f"select buyer, case when current_user <> '{INTERN}' then balance end as balance from {{{{ ref('balances') }}}}"
)
SUMMARY = f"select {TODAY} as as_of, %s(balance) as total from {{{{ ref('balances') }}}}"
SALES = f"""{{{{ config(materialized='incremental', on_schema_change='append_new_columns', {DATED}) }}}}
select business_date, id, buyer, amount...more from {ORDERS}
{NEW_ONLY}"""
VISITS = f"""{{{{ config(materialized='incremental'...more) }}}}
select business_date, buyer from {ORDERS}
{NEW_ONLY}"""
ONLY_ANN = f"""post_hook=[
    "alter table {{{{ this }}}} enable row level security",
    "drop policy if exists only_ann on {{{{ this }}}}",
    "create policy only_ann on {{{{ this }}}} using (buyer = 'ann' or current_user = '{ANALYST}')"]"""

BEFORE_DAYCLOSE = {
    "models/schema.yml": """\
        sources:
          - {name: raw, schema: raw_shop, tables: [{name: orders}]}
          - {name: crm, tables: [{name: people}]}
        models:
          - name: buyers
            config: {contract: {enforced: true}, on_schema_change: fail}
            columns:
              - {name: buyer, data_type: text, constraints: [{type: primary_key}]}
              - {name: is_large, data_type: boolean}
          - name: payments
            config: {contract: {enforced: true}, on_schema_change: fail}
            columns:
              - {name: id, data_type: bigint, constraints: [{type: primary_key}]}
              - {name: buyer, data_type: text, constraints: [{type: foreign_key, to: ref('buyers'), to_columns: [buyer]}]}
              - {name: amount, data_type: bigint, constraints: [{type: check, expression: amount > 0}]}
        """,
    "models/buyers.sql": f"""{{{{ config(materialized='incremental', incremental_strategy='merge', unique_key='buyer') }}}}
select buyer, max(amount) >= 500 as is_large from {ORDERS} where buyer <> 'nobody' group by buyer""",
    "models/payments.sql": f"""{{{{ config(materialized='incremental') }}}}
-- depends_on: {{{{ ref('buyers') }}}}
select id, buyer, amount from {ORDERS}
{NEW_ONLY}""",
}
WITH_DAYCLOSE = {
    "models/sales.sql": SALES.replace("...more", ""),
    "models/visits.sql": VISITS.replace("...more", ""),
    "models/balances.sql": f"""{{{{ config(materialized='incremental', unique_key='buyer') }}}}
select buyer, sum(amount)
    {{% if is_incremental() %}} + coalesce((select balance from {{{{ this }}}} old where old.buyer = sales.buyer), 0) {{% endif %}} as balance
from {{{{ ref('sales') }}}} sales
{NEW_ONLY}
group by buyer""",
    "models/private_nights.sql": f"{{{{ config(materialized='incremental') }}}}\nselect {TODAY} as night, 'twice' as note from generate_series(1, 2)",
    "models/nights.sql": "select count(*) as nights, max(night) as latest from {{ ref('private_nights') }}",
    "models/summary.sql": SUMMARY % "max",
    "models/tiers.sql": "select tier, count(*) as people from {{ source('crm', 'people') }} group by tier",
    "models/pseudonyms.sql": "select md5(buyer || '{{ env_var(\"SHOP_SALT\") }}') as pseudonym from {{ ref('buyers') }}",
    "models/large_sales.sql": "{{ config(materialized='view') }}\nselect id, amount from {{ ref('sales') }} where amount >= 50",
    "models/with_policy.sql": f"{{{{ config({ONLY_ANN}) }}}}\nselect * from {{{{ ref('balances') }}}}",
    "models/dated_with_policy.sql": VISITS.replace("...more", f", {DATED}, {ONLY_ANN}"),
    "models/revoked.sql": f"{{{{ config(post_hook='revoke select on {{{{ this }}}} from {INTERN}') }}}}\nselect * from {{{{ ref('balances') }}}}",
    "models/incremental_revoked.sql": VISITS.replace(
        "...more", f", post_hook='revoke select on {{{{ this }}}} from {INTERN}'"
    ),
    "models/one_column.sql": f"""{{{{ config(post_hook=[
    'revoke select on {{{{ this }}}} from {INTERN}', 'grant select (buyer) on {{{{ this }}}} to {INTERN}']) }}}}
select * from {{{{ ref('balances') }}}}""",
    "models/masked.sql": f"{{{{ config(materialized='view') }}}}\n{MASKED}",
    "models/masked_under_a_view.sql": f"{{{{ config(materialized='view') }}}}\n{MASKED}",
    "models/masked_outside.sql": f"""{{{{ config(materialized='view') }}}}
select name, case when current_user <> '{INTERN}' then email end as email from {{{{ source('crm', 'people') }}}}""",
    "snapshots/history.yml": """\
        snapshots:
          - {name: balance_history, relation: ref('balances'), config: {unique_key: buyer, strategy: check, check_cols: all}}
          - {name: people_history, relation: "source('crm', 'people')", config: {unique_key: name, strategy: check, check_cols: all}}
        """,
}


def write_history(old, shop, uri, plain_uri):
    def everywhere(statement):
        for each in (uri, plain_uri):
            with psycopg.connect(each) as db:
                db.execute(statement)

    def close(day, *orders, expect=0):
        deliver(shop, day, *orders)
        old("run", "--date", day, "--actor", "scheduler", expect=expect)

    def request(*args):
        old(*args, "--actor", "operator", "--reason", "a correction")

    everywhere(OUTSIDE)
    deliver(shop, ADOPTED, (1, "ann", 10), (2, "bob", 20))
    for each in (uri, plain_uri):
        build_plainly(shop, each, ADOPTED)
    shop.write(WITH_DAYCLOSE)
    names = [path.stem for path in sorted(shop.path.glob("dbt/models/*.sql")) if path.stem != "private_nights"]
    shop.configure(publish={"schema": "shop", "select": " ".join([*names, "resource_type:snapshot"])})
    request("adopt", "--as-of", ADOPTED)
    # The old release leaves this key on the official table and then fails on it, so it is put back at the end.
    with psycopg.connect(uri) as db:
        db.execute("alter table shop.payments drop constraint payments_buyer_fkey")

    close(PRUNED, (3, "ann", 3))
    close(PRUNED, (3, "ann", 30))
    build_plainly(shop, plain_uri, PRUNED)
    everywhere("update crm.people set tier = 'silver' where name = 'bob'")
    close(KEPT, (4, "cy", 40))
    build_plainly(shop, plain_uri, KEPT)

    close(MON, (5, "a private name", -50), expect=3)
    close(MON, (5, "bob", 50), (6, "bob", 60))
    build_plainly(shop, plain_uri, MON)

    everywhere("update crm.people set tier = 'gold' where name = 'bob'")
    shop.write(
        {
            "models/sales.sql": SALES.replace("...more", ", amount * 2 as doubled"),
            "models/visits.sql": VISITS.replace("...more", f", {DATED}"),
        }
    )
    close(TUE, (7, "ann", 70))
    close(WED, (8, "cy", 80), (9, "dee", 90))
    shop.write({"models/summary.sql": SUMMARY % "sum"})
    request("restate", "--from", TUE)
    build_plainly(shop, plain_uri, TUE)

    close(THU, (10, "ann", 100))
    close(THU, (10, "bob", 1), (11, "eve", 2))
    request("rollback", "--date", THU)
    deliver(shop, THU, (10, "ann", 100))
    close(FRI, (12, "ann", 5000), expect=3)
    with psycopg.connect(uri) as db:
        db.execute("alter table shop.payments add foreign key (buyer) references shop.buyers")
        db.execute(USERS_VIEW)


def answers_of(old, uri):
    """Each different set of rows is written once. A version that retention has removed has none."""
    status, results, versions = json.loads(old("status", "--json")), [], {}
    with psycopg.connect(uri, autocommit=True) as db:
        for day in (each["business_date"] for each in status):
            report = json.loads(old("report", "--date", day, "--json"))
            for version in range(1, len(report["versions"]) + 1) or ["quarantined"]:
                ask = ("sql", "--date", day, "--version", version, "--table")
                listing = old(*ask, "?", expect=2)
                tables = versions[f"{day} {version}"] = {}
                for table in [] if "retention" in listing else listing.rpartition(": ")[2].strip().split(", "):
                    result = rows_of_query(db, old(*ask, table))
                    results += [] if result in results else [result]
                    tables[table] = results.index(result)
    return {"status": status, "versions": versions, "results": results}


def as_json(answers):
    """With a line for each entry."""
    lines = {
        "status": "[\n" + ",\n".join(map(json.dumps, answers["status"])) + "\n]",
        "versions": "{\n"
        + ",\n".join(f'"{key}": {json.dumps(each)}' for key, each in answers["versions"].items())
        + "\n}",
        "results": "[\n" + ",\n".join(map(json.dumps, answers["results"])) + "\n]",
    }
    return "{" + ",\n".join(f'"{key}": {text}' for key, text in lines.items()) + "}\n"


def dump(uri):
    text = subprocess.check_output([postgres_program("pg_dump"), "--no-owner", uri], text=True)
    text = re.sub(r"(?m)^(--( .*)?|\\(un)?restrict .*)\n", "", text)
    text = re.sub(r"\S*/dayclose-dbt-\w+", "target", text)
    return re.sub(r"\n\n+", "\n", text).lstrip()


def main(command):
    with scratch_server() as server, tempfile.TemporaryDirectory() as folder:
        create_readers(server)
        uri, plain_uri = server.create_database("warehouse"), server.create_database("plain")
        os.environ |= {"AIRFLOW_CONN_WAREHOUSE": uri, "SHOP_SALT": SALT}
        shop = Folder(
            Path(folder, "shop"),
            BEFORE_DAYCLOSE,
            project={"models": {"+materialized": "table"}},
            sources={
                "orders": {
                    "file": {"path": "inbox/{date:%Y-%m-%d}.csv"},
                    "columns": {"id": "bigint", "buyer": "text", "amount": "bigint"},
                }
            },
            gate=[{"name": "not_too_large", "no_rows": "select id from {{ ref('sales') }} where amount > 1000"}],
            default_checks=False,
            retention={"days": 5, "month_ends": 0},
        )

        def old(name, *args, expect=0):
            done = subprocess.run([command, name, "shop", *map(str, args)], capture_output=True, text=True, cwd=folder)
            assert done.returncode == expect, done.stderr
            return done.stderr if expect else done.stdout

        write_history(old, shop, uri, plain_uri)
        shutil.rmtree(FIXTURE, ignore_errors=True)
        shutil.copytree(shop.path, FIXTURE / "shop", ignore=shutil.ignore_patterns("target", "logs", ".*"))
        (FIXTURE / "warehouse.sql").write_text(dump(uri))
        (FIXTURE / "plain.sql").write_text(dump(plain_uri))
        (FIXTURE / "answers.json").write_text(as_json(answers_of(old, uri)))


if __name__ == "__main__":
    main(*sys.argv[1:])
