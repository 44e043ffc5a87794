with orders as (
    select * from {{ source('orders', 'silver_user_orders') }}
    where business_date = '{{ var("business_date") }}'
),

users as (
    select * from {{ source('users', 'silver_users') }}
    where business_date = '{{ var("business_date") }}'
),

measured as (
    select
        business_date,
        user_id,
        users.country,
        business_date - orders.last_ordered_on as recency_days,
        orders.orders as frequency,
        orders.spent as monetary
    from orders
    inner join users using (business_date, user_id)
)

-- Unlike ntile, percent_rank gives equal customers equal scores.
select
    *,
    greatest(5 - floor(5 * percent_rank() over (order by recency_days)), 1)::int as r_score,
    least(1 + floor(5 * percent_rank() over (order by frequency)), 5)::int as f_score,
    least(1 + floor(5 * percent_rank() over (order by monetary)), 5)::int as m_score
from measured
