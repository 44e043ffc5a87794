-- It appends, so a build that was done twice would show as a second row.
{{ config(materialized='incremental', incremental_strategy='append') }}
select business_date, sum(amount) as total, '{{ var("release") }}'::text as release
from {{ source('raw_drill', 'sales') }}
where business_date = '{{ var("business_date") }}'
group by 1
