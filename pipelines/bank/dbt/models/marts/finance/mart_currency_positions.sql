with lines as (
    select
        business_date,
        currency,
        coalesce(sum(balance_vnd) filter (where line = 'loans'), 0) as loans_vnd,
        coalesce(sum(balance_vnd) filter (where line = 'deposits'), 0) as deposits_vnd
    from {{ ref('int_ledger_valued') }}
    group by business_date, currency
)

select *, loans_vnd - deposits_vnd as net_position_vnd
from lines
