select
    loans.*,
    {{ bank_utils.in_dong('loans.outstanding', 'rates.rate') }} as outstanding_vnd,
    {{ bank_utils.in_dong('loans.principal / loans.term_months', 'rates.rate') }} as monthly_principal_vnd
from {{ ref('stg_loans') }} as loans
left join {{ ref('int_exchange_rates') }} as rates using (currency)
