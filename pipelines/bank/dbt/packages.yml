packages:
  # Its folder must sort before dbt_packages: the wheel's builder sees a folder once, and would meet dbt's link first.
  - local: bank_utils
