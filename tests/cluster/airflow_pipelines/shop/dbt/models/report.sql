{{ config(materialized="incremental", meta={"dayclose": {"date_column": "business_date", "lookback_days": 0}}) }}
select business_date, amount, pg_sleep(case note when 'slow' then 12 else 0 end)::text as slept
from {{ ref("totals") }}
where business_date = '{{ var("business_date") }}'::date
