models:
  - name: int_exchange_rates
    description: A rate for every currency, the dong included, so that valuing is one join.

  - name: int_accounts_current
    description: The change feed as current state. A deleted account stays as a row marked is_deleted.

  - name: int_accounts_valued
    description: Open accounts, in dong at the day's rate.
    columns:
      - name: balance_vnd
        description: Null would mean a currency with no rate.
        data_tests: [not_null]

  - name: int_loans_valued
    description: Loans, in dong at the day's rate.
    columns:
      - name: outstanding_vnd
        data_tests: [not_null]

  - name: int_customer_debt_groups
    description: Each borrower's debt group, which is that of their most overdue loan.
    columns:
      - name: debt_group
        data_tests: [not_null]

  - name: int_loans_classified
    description: Loans with their borrower's debt group and the provision that it calls for.

  - name: int_transactions_valued
    description: Payments with their account's owner, branch and currency.
    columns:
      - name: amount_vnd
        description: Null would mean an unknown account, or a currency with no rate.
        data_tests: [not_null]

  - name: int_ledger_valued
    description: Ledger balances by reporting line, in dong at the day's rate.
