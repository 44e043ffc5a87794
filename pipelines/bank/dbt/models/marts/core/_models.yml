models:
  - name: dim_branches
    description: The branch network.

  - name: dim_customers
    description: Customers on the latest date.
    columns:
      - name: debt_group
        description: Null for a customer with no loan.
      - name: branch_id
        data_tests:
          - relationships:
              name: customers_belong_to_a_branch
              arguments: {to: ref('dim_branches'), field: branch_id}

  - name: dim_customer_history
    description: Each customer's segment and branch over time. The current version has no valid_to.

  - name: dim_accounts
    description: Open accounts on the latest date.
    columns:
      - name: account_no
        data_tests: [unique]
