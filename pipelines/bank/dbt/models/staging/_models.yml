models:
  - name: stg_customers
    description: Each customer, as the core holds them at the end of the day.
    columns:
      - name: customer_id
        data_tests: [unique, not_null]

  - name: stg_account_changes
    description: The day's inserts, updates and deletes of accounts, each with the row as it left it.
    columns:
      - name: change_no
        description: The order of the changes within the day.
        data_tests: [unique]

  - name: stg_loans
    description: Each open loan.
    columns:
      - name: loan_id
        data_tests: [unique]
      - name: product
        data_tests:
          - accepted_values:
              name: loan_products_are_known
              arguments: {values: [consumer, auto, mortgage]}

  - name: stg_general_ledger
    description: The ledger's closing balances, by account, branch and currency.

  - name: stg_transactions
    description: The day's payments.
    columns:
      - name: txn_id
        data_tests: [unique]

  - name: stg_fx_rates
    description: Dong for one unit of each foreign currency.
    columns:
      - name: currency
        data_tests: [unique]
