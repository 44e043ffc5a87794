# The other pipelines' official tables. Both are dated, so a close can pick its own date out of them.
sources:
  - name: orders
    tables:
      - name: silver_user_orders
  - name: users
    tables:
      - name: silver_users

models:
  - name: rfm_scores
    description: On each date, each recent buyer's recency, frequency and monetary value, scored from 1 to 5.
    columns:
      - name: user_id
        data_tests:
          - unique:
              config: {where: "business_date = '{{ var('business_date') }}'"}

  - name: rfm_segments
    description: On each date, each recent buyer's segment.
