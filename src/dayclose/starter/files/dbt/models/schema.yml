models:
  - name: closed_dates
    description: A row for each date that was closed. Replace it with models of your own.
    columns:
      - name: business_date
        data_tests: [unique, not_null]
