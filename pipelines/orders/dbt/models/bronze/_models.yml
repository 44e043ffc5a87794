sources:
  - name: raw_orders
    tables:
      - name: orders

models:
  - name: bronze_orders
    description: The day's file, as it came.
