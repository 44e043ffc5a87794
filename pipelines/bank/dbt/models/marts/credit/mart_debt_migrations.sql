{{ config(meta={'dayclose': {'date_column': 'business_date', 'lookback_days': 1}}) }}

with today as (
    select * from {{ ref('mart_loans') }}
    where business_date = {{ business_date() }}
),

yesterday as (
    select * from {{ ref('mart_loans') }}
    where business_date = {{ business_date() }} - 1
)

select
    today.business_date,
    yesterday.debt_group as from_group,
    today.debt_group as to_group,
    count(*) as loans,
    sum(today.outstanding_vnd) as outstanding_vnd
from today
inner join yesterday using (loan_id)
group by 1, 2, 3
