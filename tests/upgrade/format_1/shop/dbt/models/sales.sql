{{ config(materialized='incremental', on_schema_change='append_new_columns', meta={'dayclose': {'date_column': 'business_date'}}) }}
select business_date, id, buyer, amount, amount * 2 as doubled from {{ source('raw', 'orders') }}
{% if is_incremental() %} where business_date = '{{ var("business_date") }}'::date {% endif %}