select
    accounts.account_no,
    accounts.customer_id,
    accounts.branch_id,
    accounts.currency,
    accounts.status,
    accounts.changed_on,
    accounts.balance,
    {{ bank_utils.in_dong('accounts.balance', 'rates.rate') }} as balance_vnd
from {{ ref('int_accounts_current') }} as accounts
left join {{ ref('int_exchange_rates') }} as rates using (currency)
where not accounts.is_deleted
