"""A small pipeline with one of each kind of state, and plain dbt's result for it."""

import tempfile
from pathlib import Path

import psycopg

from tests.support.project import TODAY, Folder, plain_dbt

SOURCE = {
    "file": {"path": "inbox/{date:%Y-%m-%d}.csv"},
    "columns": {"id": "bigint", "buyer": "text", "amount": "bigint"},
}
GATE = [{"name": "not_too_large", "no_rows": "select id from {{ ref('sales') }} where amount > 1000"}]

SALES = f"""
    {{{{ config(materialized='incremental', incremental_strategy='append', on_schema_change='append_new_columns',
        meta={{'dayclose': {{'date_column': 'business_date', 'lookback_days': 0}}}}) }}}}
    select business_date, id, buyer, amount %s from {{{{ source('raw', 'orders') }}}}
    where %s {{%% if is_incremental() %%}} and business_date = {TODAY} {{%% endif %%}}
"""
FILES = {
    "models/schema.yml": """
        sources: [{name: raw, schema: raw_shop, tables: [{name: orders}]}]
        models:
          - name: sales
            columns: [{name: buyer, data_tests: [not_null]}]
    """,
    "models/sales.sql": SALES % ("", "true"),
    "models/balances.sql": f"""
        {{{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='buyer',
            meta={{'dayclose': {{'lookback_days': 0}}}}) }}}}
        select buyer, sum(amount) {{% if is_incremental() %}}
            + coalesce((select balance from {{{{ this }}}} old where old.buyer = sales.buyer), 0) {{% endif %}} as balance
        from {{{{ ref('sales') }}}} sales
        {{% if is_incremental() %}} where business_date = {TODAY} {{% endif %}}
        group by buyer
    """,
    "models/summary.sql": f"select {TODAY} as as_of, sum(balance) as total from {{{{ ref('balances') }}}}",
}


class Shop(Folder):
    def __init__(self, path, files=None, **spec):
        spec = {"sources": {"orders": SOURCE}, "gate": GATE, "default_checks": False} | spec
        super().__init__(path, FILES | (files or {}), **spec)

    def deliver(self, day, *orders):
        """Writes the day's file. An order is (id, buyer, amount)."""
        inbox = self.path / "inbox"
        inbox.mkdir(exist_ok=True)
        lines = ["id,buyer,amount", *(",".join(map(str, order)) for order in orders)]
        (inbox / f"{day}.csv").write_text("\n".join(lines) + "\n")

    def close(self, day, *orders, args=(), expect=0):
        self.deliver(day, *orders)
        return self.run(day, *args, expect=expect)


def build_plainly(uri, day, orders, files):
    """Loads a date and builds it, as a team without dayclose would."""
    with psycopg.connect(uri) as db:
        db.execute("create schema if not exists raw_shop")
        db.execute("create table if not exists raw_shop.orders (id int8, buyer text, amount int8, business_date date)")
        db.cursor().executemany("insert into raw_shop.orders values (%s, %s, %s, %s)", [(*row, day) for row in orders])
    with tempfile.TemporaryDirectory() as folder:
        Folder(Path(folder), files)
        plain_dbt(Path(folder, "dbt"), uri, "shop", {"business_date": day})
