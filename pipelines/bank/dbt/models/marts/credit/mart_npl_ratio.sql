with book as (
    select
        business_date,
        sum(outstanding_vnd) as loans_vnd,
        coalesce(sum(outstanding_vnd) filter (where is_non_performing), 0) as npl_vnd,
        sum(provision_vnd) as provision_vnd
    from {{ ref('int_loans_classified') }}
    group by business_date
)

select
    *,
    {{ bank_utils.ratio('npl_vnd', 'loans_vnd') }} as npl_ratio,
    {{ bank_utils.ratio('provision_vnd', 'npl_vnd') }} as coverage_ratio
from book
