with loans as (
    select
        branch_id,
        sum(outstanding_vnd) as loans_vnd,
        sum(outstanding_vnd) filter (where is_non_performing) as npl_vnd
    from {{ ref('int_loans_classified') }}
    group by branch_id
),

deposits as (
    select branch_id, sum(balance_vnd) as deposits_vnd
    from {{ ref('int_accounts_valued') }}
    group by branch_id
)

select
    {{ business_date() }} as business_date,
    branches.branch_id,
    branches.region,
    coalesce(loans.loans_vnd, 0) as loans_vnd,
    coalesce(loans.npl_vnd, 0) as npl_vnd,
    coalesce(deposits.deposits_vnd, 0) as deposits_vnd,
    {{ bank_utils.ratio('loans.loans_vnd', 'deposits.deposits_vnd') }} as loan_to_deposit_ratio
from {{ ref('branches') }} as branches
left join loans using (branch_id)
left join deposits using (branch_id)
