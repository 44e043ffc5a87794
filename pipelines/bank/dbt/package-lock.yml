packages:
  - local: bank_utils
    name: bank_utils
sha1_hash: 8708c08358bcf13bf555990459b0cc8b57d8d986
