sources:
  - name: raw_users
    tables:
      - name: users

models:
  - name: bronze_users
    description: The day's file, as it came.
    columns:
      - name: user_id
        data_tests: [unique, not_null]
