select
    business_date,
    txn_id,
    booked_on,
    account_no,
    customer_id,
    branch_id,
    channel,
    direction,
    currency,
    amount,
    amount_vnd,
    memo
from {{ ref('int_transactions_valued') }}
