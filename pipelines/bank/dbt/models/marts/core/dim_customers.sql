select
    customers.customer_id,
    customers.national_id,
    customers.full_name,
    customers.segment,
    customers.branch_id,
    borrowers.debt_group
from {{ ref('stg_customers') }} as customers
left join {{ ref('int_customer_debt_groups') }} as borrowers using (customer_id)
