with arrears as (
    select customer_id, max(days_past_due) as days_past_due
    from {{ ref('stg_loans') }}
    group by customer_id
)

select
    arrears.customer_id,
    groups.debt_group,
    groups.provision_rate,
    groups.is_non_performing
from arrears
left join {{ ref('debt_groups') }} as groups
    on arrears.days_past_due >= groups.from_days
    and (arrears.days_past_due <= groups.to_days or groups.to_days is null)
