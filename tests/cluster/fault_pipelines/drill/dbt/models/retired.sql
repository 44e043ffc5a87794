select count(*) as days from {{ ref('totals') }}
