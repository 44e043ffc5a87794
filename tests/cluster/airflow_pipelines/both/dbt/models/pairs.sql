{{ config(materialized="incremental", meta={"dayclose": {"date_column": "business_date", "lookback_days": 0}}) }}
select business_date
from {{ source("north", "days") }} as north
join {{ source("south", "days") }} as south using (business_date)
where business_date = '{{ var("business_date") }}'::date
