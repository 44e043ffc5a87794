{{ config(materialized="incremental", meta={"dayclose": {"date_column": "business_date", "lookback_days": 0}}) }}
select business_date, amount * {{ var("factor", 1) }} as amount, nullif(note, 'fail the test') as note
from {{ ref("staged") }}
where business_date = '{{ var("business_date") }}'::date
