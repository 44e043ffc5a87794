snapshots:
  - {name: balance_history, relation: ref('balances'), config: {unique_key: buyer, strategy: check, check_cols: all}}
  - {name: people_history, relation: "source('crm', 'people')", config: {unique_key: name, strategy: check, check_cols: all}}
