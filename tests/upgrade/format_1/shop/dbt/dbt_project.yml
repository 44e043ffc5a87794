models:
  +materialized: table
name: shop
profile: shop
