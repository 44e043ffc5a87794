packages:
  - local: packages/bank_utils
    name: bank_utils
sha1_hash: 12ef8a02d0ef665ac5d395f015d332eaaa93a575
