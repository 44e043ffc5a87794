select *
from {{ source('raw_orders', 'orders') }}
where business_date = '{{ var("business_date") }}'
