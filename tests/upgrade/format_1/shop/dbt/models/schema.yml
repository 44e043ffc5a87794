sources:
  - {name: raw, schema: raw_shop, tables: [{name: orders}]}
  - {name: crm, tables: [{name: people}]}
models:
  - name: buyers
    config: {contract: {enforced: true}, on_schema_change: fail}
    columns:
      - {name: buyer, data_type: text, constraints: [{type: primary_key}]}
      - {name: is_large, data_type: boolean}
  - name: payments
    config: {contract: {enforced: true}, on_schema_change: fail}
    columns:
      - {name: id, data_type: bigint, constraints: [{type: primary_key}]}
      - {name: buyer, data_type: text, constraints: [{type: foreign_key, to: ref('buyers'), to_columns: [buyer]}]}
      - {name: amount, data_type: bigint, constraints: [{type: check, expression: amount > 0}]}
