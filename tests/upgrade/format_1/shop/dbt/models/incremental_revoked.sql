{{ config(materialized='incremental', post_hook='revoke select on {{ this }} from shop_intern') }}
select business_date, buyer from {{ source('raw', 'orders') }}
{% if is_incremental() %} where business_date = '{{ var("business_date") }}'::date {% endif %}