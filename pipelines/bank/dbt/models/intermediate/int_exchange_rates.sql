select currency, rate from {{ ref('stg_fx_rates') }}
union all
select 'VND', 1
