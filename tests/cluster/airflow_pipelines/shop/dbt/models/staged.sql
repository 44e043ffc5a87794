{{ config(materialized="incremental", meta={"dayclose": {"date_column": "business_date", "lookback_days": 0}}) }}
select business_date, amount, note from {{ source("raw_shop", "sales") }} where business_date = '{{ var("business_date") }}'::date
