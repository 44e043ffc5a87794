select
    business_date,
    loan_id,
    customer_id,
    branch_id,
    product,
    currency,
    disbursed_on,
    days_past_due,
    debt_group,
    is_non_performing,
    outstanding,
    outstanding_vnd,
    monthly_principal_vnd,
    provision_vnd
from {{ ref('int_loans_classified') }}
