models:
  - name: mart_ledger_balances
    description: The general ledger on each date, which the gate reconciles the loan book with.
    columns:
      - name: line
        description: loans, deposits or payments. Null would mean an account missing from gl_accounts.
        data_tests: [not_null]

  - name: mart_branch_balances
    description: Each branch's loans, bad debt and deposits on each date.
    data_tests:
      - bank_utils.unique_together:
          name: one_row_per_branch_and_date
          arguments: {columns: [business_date, branch_id]}

  - name: mart_currency_positions
    description: What is lent less what is held, in each currency, valued in dong.
