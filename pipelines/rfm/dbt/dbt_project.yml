name: rfm
profile: rfm

models:
  rfm:
    +materialized: incremental
    +incremental_strategy: delete+insert
    +unique_key: business_date
    +meta: {dayclose: {date_column: business_date, lookback_days: 0}}
