select
    business_date,
    txn_id,
    account_no,
    booked_on,
    channel,
    direction,
    amount,
    memo
from {{ source('raw_bank', 'transactions') }}
where business_date = {{ business_date() }}
