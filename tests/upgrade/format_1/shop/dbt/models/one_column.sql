{{ config(post_hook=[
    'revoke select on {{ this }} from shop_intern', 'grant select (buyer) on {{ this }} to shop_intern']) }}
select * from {{ ref('balances') }}