{{ config(materialized="incremental", meta={"dayclose": {"date_column": "business_date", "lookback_days": 0}}) }}
select business_date, note, $json${{ tojson(var("extra", none)) }}$json$ as extra
from {{ ref("staged") }}
where business_date = '{{ var("business_date") }}'::date
