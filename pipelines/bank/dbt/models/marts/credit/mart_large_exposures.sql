with exposures as (
    select business_date, customer_id, debt_group, sum(outstanding_vnd) as exposure_vnd
    from {{ ref('int_loans_classified') }}
    group by business_date, customer_id, debt_group
),

ranked as (
    select
        *,
        row_number() over (order by exposure_vnd desc, customer_id) as exposure_rank,
        {{ bank_utils.ratio('exposure_vnd', 'sum(exposure_vnd) over ()') }} as share_of_book
    from exposures
)

select * from ranked
where exposure_rank <= 20
