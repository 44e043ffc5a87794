{{ config(post_hook=[
    "alter table {{ this }} enable row level security",
    "drop policy if exists only_ann on {{ this }}",
    "create policy only_ann on {{ this }} using (buyer = 'ann' or current_user = 'shop_analyst')"]) }}
select * from {{ ref('balances') }}