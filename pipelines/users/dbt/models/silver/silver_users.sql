select
    business_date,
    user_id,
    lower(email) as email,
    upper(country) as country
from {{ ref('bronze_users') }}
