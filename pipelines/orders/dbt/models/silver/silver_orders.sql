select distinct
    business_date,
    order_id,
    user_id,
    ordered_at,
    lower(status) as status,
    amount
from {{ ref('bronze_orders') }}
