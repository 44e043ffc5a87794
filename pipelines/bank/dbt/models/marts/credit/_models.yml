models:
  - name: mart_loans
    description: Each loan on each date, classified and provisioned.
    data_tests:
      - bank_utils.unique_together:
          name: one_row_per_loan_and_date
          arguments: {columns: [business_date, loan_id]}
    columns:
      - name: debt_group
        description: From 1 (standard) to 5 (loss). All of a customer's loans share the worst one's group.
      - name: outstanding
        description: In the loan's own currency.

  - name: mart_debt_groups
    description: The loan book by debt group. Every date has all five.

  - name: mart_npl_ratio
    description: The share of the loan book in groups 3 to 5, and how much of it provisions cover.
    columns:
      - name: npl_ratio
        data_tests: [not_null]

  - name: mart_debt_migrations
    description: How loans moved between debt groups since the day before. Empty on the first date.

  - name: mart_large_exposures
    description: The twenty largest borrowers.
