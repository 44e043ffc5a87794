select *
from {{ source('raw_users', 'users') }}
where business_date = '{{ var("business_date") }}'
