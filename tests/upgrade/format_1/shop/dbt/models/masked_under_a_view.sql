{{ config(materialized='view') }}
select buyer, case when current_user <> 'shop_intern' then balance end as balance from {{ ref('balances') }}