# Each date counts on from the one before, so its dates run in order. Its gate holds back one of them.
name: tally
schedule:
  cron: "@daily"
  end: 2025-12-31
  calendar: {holidays: [2025-03-07]}
dbt: {project: dbt}
gate:
  - name: unlucky
    no_rows: select * from {{ ref('counted') }} where business_date = '2025-03-05' and '{{ var("business_date") }}' = '2025-03-05'
publish: {schema: tally}
