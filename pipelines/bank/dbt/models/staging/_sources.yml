sources:
  - name: raw_bank
    description: What dayclose loads. Each table has the columns in pipeline.yaml, and business_date.
    tables:
      - name: customers
      - name: accounts
      - name: loans
      - name: general_ledger
      - name: transactions
      - name: fx_rates
