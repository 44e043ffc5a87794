# Scores customers by recency, frequency and monetary value, once orders and users have both published the date.
name: rfm
schedule: {after: [orders, users]}

dbt: {project: dbt}

gate:
  # It also fails where either side lacks the date, as there is then nothing to compare.
  - name: all_spending_is_scored
    reconcile:
      actual: >-
        select sum(monetary) from {{ ref('rfm_segments') }}
        where business_date = '{{ var("business_date") }}'
      expected: >-
        select sum(spent) from {{ source('orders', 'silver_user_orders') }}
        where business_date = '{{ var("business_date") }}'

publish: {schema: rfm}
