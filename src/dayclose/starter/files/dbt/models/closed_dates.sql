{{ config(materialized='incremental', meta={'dayclose': {'date_column': 'business_date', 'lookback_days': 0}}) }}

select
    '{{ var("business_date") }}'::date as business_date,
    {{ var("is_month_end") }} as is_month_end
