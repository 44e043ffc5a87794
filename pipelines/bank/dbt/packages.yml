packages:
  - local: packages/bank_utils
