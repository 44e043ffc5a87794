models:
  - name: silver_orders
    description: Each order once, with its status in lower case.
    columns:
      - name: order_id
        data_tests: [unique]
      - name: status
        data_tests:
          - accepted_values:
              name: order_statuses_are_known
              arguments: {values: [paid, cancelled]}

  - name: silver_user_orders
    description: On each date, each user's paid orders of the last 90 days.
