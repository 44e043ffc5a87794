select max(business_date) as day from {{ source("south", "days") }}
