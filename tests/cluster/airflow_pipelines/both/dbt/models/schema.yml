sources:
  - {name: north, tables: [{name: days}]}
  - {name: south, tables: [{name: days}]}
