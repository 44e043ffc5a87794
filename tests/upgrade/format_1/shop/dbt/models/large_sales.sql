{{ config(materialized='view') }}
select id, amount from {{ ref('sales') }} where amount >= 50