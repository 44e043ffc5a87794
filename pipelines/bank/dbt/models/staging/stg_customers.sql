select
    customer_id,
    national_id,
    trim(full_name) as full_name,
    segment,
    branch_id,
    updated_at
from {{ source('raw_bank', 'customers') }}
where business_date = {{ business_date() }}
