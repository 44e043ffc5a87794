{{ config(materialized='incremental', unique_key='buyer') }}
select buyer, sum(amount)
    {% if is_incremental() %} + coalesce((select balance from {{ this }} old where old.buyer = sales.buyer), 0) {% endif %} as balance
from {{ ref('sales') }} sales
{% if is_incremental() %} where business_date = '{{ var("business_date") }}'::date {% endif %}
group by buyer