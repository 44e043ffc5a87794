{{ config(materialized='incremental', meta={'dayclose': {'date_column': 'business_date'}}, post_hook=[
    "alter table {{ this }} enable row level security",
    "drop policy if exists only_ann on {{ this }}",
    "create policy only_ann on {{ this }} using (buyer = 'ann' or current_user = 'shop_analyst')"]) }}
select business_date, buyer from {{ source('raw', 'orders') }}
{% if is_incremental() %} where business_date = '{{ var("business_date") }}'::date {% endif %}