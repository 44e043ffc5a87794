select
    business_date,
    gl_code,
    branch_id,
    currency,
    balance
from {{ source('raw_bank', 'general_ledger') }}
where business_date = {{ business_date() }}
