# Its dates do not depend on each other, and a sale's note decides how its close goes.
name: shop
schedule: {cron: "0 1 * * *", timezone: Asia/Ho_Chi_Minh, deadline: "06:00", end: 2025-12-31}
wait:
  - {connection: shop_till, sql: "select 1 from sales where day = %(date)s", poll: 1s, warn_after: 12s, timeout: 10m}
sources:
  sales:
    connection: shop_till
    sql: select amount, note from sales where day = %(date)s
    columns: {amount: integer, note: text}
dbt: {project: dbt}
default_checks: off
publish: {schema: shop}
alerts:
  - {webhook: shop_pager, on: [failure, late, deadline, success]}
  - {slack: shop_slack, on: [failure]}
  - {webhook: shop_broken, on: [late, success]}
after_publish:
  refresh: [{connection: shop_bi, path: /refresh}]
  trigger: [echo]
