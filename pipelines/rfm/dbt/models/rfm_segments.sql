select
    business_date,
    user_id,
    country,
    monetary,
    case
        when r_score >= 4 and f_score >= 4 and m_score >= 4 then 'champion'
        when r_score >= 3 and f_score >= 3 then 'loyal'
        when r_score >= 3 then 'promising'
        when f_score >= 3 or m_score >= 4 then 'at risk'
        else 'hibernating'
    end as segment
from {{ ref('rfm_scores') }}
where business_date = '{{ var("business_date") }}'
