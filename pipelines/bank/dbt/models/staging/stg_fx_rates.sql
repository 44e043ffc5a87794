select
    currency,
    rate,
    quoted_on
from {{ source('raw_bank', 'fx_rates') }}
where business_date = {{ business_date() }}
