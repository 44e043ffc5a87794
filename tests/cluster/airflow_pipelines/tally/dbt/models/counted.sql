{{ config(materialized="incremental", meta={"dayclose": {"date_column": "business_date"}}) }}
select
    '{{ var("business_date") }}'::date as business_date,
    '{{ var("previous_business_date") }}'::date as previous_business_date,
    {% if is_incremental() %} (select max(position) from {{ this }}) + {% endif %} 1 as position
