{{ config(materialized='incremental', meta={'dayclose': {'date_column': 'business_date'}}) }}
select business_date, buyer from {{ source('raw', 'orders') }}
{% if is_incremental() %} where business_date = '{{ var("business_date") }}'::date {% endif %}