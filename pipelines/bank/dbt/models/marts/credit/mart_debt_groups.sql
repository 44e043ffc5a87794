select
    {{ business_date() }} as business_date,
    groups.debt_group,
    groups.debt_group_name,
    count(loans.loan_id) as loans,
    coalesce(sum(loans.outstanding_vnd), 0) as outstanding_vnd,
    coalesce(sum(loans.provision_vnd), 0) as provision_vnd
from {{ ref('debt_groups') }} as groups
left join {{ ref('int_loans_classified') }} as loans using (debt_group)
group by groups.debt_group, groups.debt_group_name
