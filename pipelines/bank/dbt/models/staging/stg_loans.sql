select
    business_date,
    loan_id,
    customer_id,
    branch_id,
    product,
    currency,
    principal,
    outstanding,
    term_months,
    disbursed_on,
    coalesce(business_date - overdue_since, 0) as days_past_due
from {{ source('raw_bank', 'loans') }}
where business_date = {{ business_date() }}
