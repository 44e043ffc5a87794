name: bank
profile: bank

models:
  bank:
    # Each model reads only the business date, so a night costs one day however long the history grows.
    +meta: {dayclose: {lookback_days: 0}}
    staging:
      +materialized: view
    intermediate:
      +materialized: table
    marts:
      core:
        +materialized: table
      credit: &dated
        +materialized: incremental
        +incremental_strategy: delete+insert
        +unique_key: business_date
        +on_schema_change: append_new_columns
        +meta: {dayclose: {date_column: business_date, lookback_days: 0}}
      finance: *dated
      payments: *dated
