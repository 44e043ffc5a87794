name: users
profile: users

models:
  users:
    bronze:
      +materialized: view
      +meta: {dayclose: {lookback_days: 0}}
    silver:
      +materialized: incremental
      +incremental_strategy: delete+insert
      +unique_key: business_date
      +meta: {dayclose: {date_column: business_date, lookback_days: 0}}
