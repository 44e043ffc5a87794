{{ config(materialized='incremental') }}
-- depends_on: {{ ref('buyers') }}
select id, buyer, amount from {{ source('raw', 'orders') }}
{% if is_incremental() %} where business_date = '{{ var("business_date") }}'::date {% endif %}