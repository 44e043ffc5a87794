select business_date, gl_code, line, branch_id, currency, balance, balance_vnd
from {{ ref('int_ledger_valued') }}
