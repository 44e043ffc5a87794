sources:
  - name: raw_shop
    tables: [{name: sales}]
models:
  - name: totals
    columns:
      - name: note
        data_tests: [not_null]
