select
    business_date as changed_on,
    change_no,
    operation = 'D' as is_deleted,
    account_no,
    customer_id,
    branch_id,
    currency,
    status,
    balance
from {{ source('raw_bank', 'accounts') }}
where business_date = {{ business_date() }}
