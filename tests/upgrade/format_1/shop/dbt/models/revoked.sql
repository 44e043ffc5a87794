{{ config(post_hook='revoke select on {{ this }} from shop_intern') }}
select * from {{ ref('balances') }}