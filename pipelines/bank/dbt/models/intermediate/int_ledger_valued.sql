select
    ledger.*,
    gl_accounts.line,
    {{ bank_utils.in_dong('ledger.balance', 'rates.rate') }} as balance_vnd
from {{ ref('stg_general_ledger') }} as ledger
left join {{ ref('gl_accounts') }} as gl_accounts using (gl_code)
left join {{ ref('int_exchange_rates') }} as rates using (currency)
