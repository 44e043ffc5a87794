models:
  - name: silver_users
    description: Each user on each date.
    columns:
      - name: email
        data_tests: [not_null]
