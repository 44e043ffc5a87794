models:
  - name: fct_transactions
    description: Every payment.
    columns:
      - name: direction
        data_tests:
          - accepted_values:
              name: payments_are_credits_or_debits
              arguments: {values: [credit, debit]}

  - name: mart_channel_activity
    description: Payments by channel on each date.
