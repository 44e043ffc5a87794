select
    business_date,
    channel,
    count(*) as transactions,
    count(distinct customer_id) as customers,
    coalesce(sum(amount_vnd) filter (where direction = 'credit'), 0) as credits_vnd,
    coalesce(sum(amount_vnd) filter (where direction = 'debit'), 0) as debits_vnd
from {{ ref('int_transactions_valued') }}
group by business_date, channel
