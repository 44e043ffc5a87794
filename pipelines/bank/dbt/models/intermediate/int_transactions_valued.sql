select
    transactions.*,
    accounts.customer_id,
    accounts.branch_id,
    accounts.currency,
    {{ bank_utils.in_dong('transactions.amount', 'rates.rate') }} as amount_vnd
from {{ ref('stg_transactions') }} as transactions
left join {{ ref('int_accounts_current') }} as accounts using (account_no)
left join {{ ref('int_exchange_rates') }} as rates using (currency)
