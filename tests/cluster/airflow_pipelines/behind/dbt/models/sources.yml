sources:
  - {name: south, tables: [{name: days}]}
