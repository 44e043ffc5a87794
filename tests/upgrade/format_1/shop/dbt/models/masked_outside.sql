{{ config(materialized='view') }}
select name, case when current_user <> 'shop_intern' then email end as email from {{ source('crm', 'people') }}