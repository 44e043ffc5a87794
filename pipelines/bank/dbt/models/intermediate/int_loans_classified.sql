select
    loans.*,
    customers.debt_group,
    customers.is_non_performing,
    {{ bank_utils.in_dong('loans.outstanding_vnd', 'customers.provision_rate') }} as provision_vnd
from {{ ref('int_loans_valued') }} as loans
inner join {{ ref('int_customer_debt_groups') }} as customers using (customer_id)
