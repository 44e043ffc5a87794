select '{{ var("business_date") }}'::date as day
