# A shop's orders, from bronze to silver. `python -m dayclose.demo.shop orders` writes its files.
name: orders
schedule: {cron: "0 2 * * *"}

sources:
  orders:
    file: {path: "inbox/orders_{date:%Y%m%d}.csv"}
    columns:
      order_id: bigint
      user_id: bigint
      ordered_at: timestamp
      status: text
      amount: numeric(12,2)

dbt: {project: dbt}

gate:
  - name: orders_are_fresh
    freshness: {of: orders, column: ordered_at}

publish: {schema: orders, select: "path:models/silver"}
