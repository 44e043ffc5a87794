{{ config(materialized='incremental') }}
select '{{ var("business_date") }}'::date as night, 'twice' as note from generate_series(1, 2)