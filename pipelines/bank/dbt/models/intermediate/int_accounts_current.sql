{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='account_no') }}

-- An account's last change of the day replaces its row. Accounts that did not change keep theirs.
select distinct on (account_no)
    account_no,
    customer_id,
    branch_id,
    currency,
    status,
    balance,
    changed_on,
    is_deleted
from {{ ref('stg_account_changes') }}
order by account_no, change_no desc
