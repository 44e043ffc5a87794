name: shop
dbt:
  project: dbt
publish:
  schema: shop
  select: balances buyers dated_with_policy incremental_revoked large_sales masked
    masked_outside masked_under_a_view nights one_column payments pseudonyms revoked
    sales summary tiers visits with_policy resource_type:snapshot
sources:
  orders:
    file:
      path: inbox/{date:%Y-%m-%d}.csv
    columns:
      id: bigint
      buyer: text
      amount: bigint
gate:
- name: not_too_large
  no_rows: select id from {{ ref('sales') }} where amount > 1000
default_checks: false
retention:
  days: 5
  month_ends: 0
