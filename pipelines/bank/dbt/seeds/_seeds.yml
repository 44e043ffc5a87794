seeds:
  - name: branches
    description: The branch network.
  - name: debt_groups
    description: The five debt groups, by days past due, with the share of a loan that each sets aside.
    config:
      column_types: {provision_rate: "numeric(3,2)"}
  - name: gl_accounts
    description: The part of the chart of accounts that the marts reconcile with.
    config:
      column_types: {gl_code: text}
