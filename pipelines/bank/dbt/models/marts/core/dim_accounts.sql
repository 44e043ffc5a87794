select account_no, customer_id, branch_id, currency, status, balance, balance_vnd, changed_on
from {{ ref('int_accounts_valued') }}
