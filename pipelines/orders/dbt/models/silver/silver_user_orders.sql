{{ config(meta={'dayclose': {'date_column': 'business_date', 'lookback_days': 89}}) }}
{% set today = "date '" ~ var('business_date') ~ "'" %}

select
    {{ today }} as business_date,
    user_id,
    max(business_date) as last_ordered_on,
    count(*) as orders,
    sum(amount) as spent
from {{ ref('silver_orders') }}
where status = 'paid' and business_date between {{ today }} - 89 and {{ today }}
group by user_id
