snapshots:
  - name: customer_snapshot
    description: Each version of each customer.
    relation: ref('stg_customers')
    config:
      unique_key: customer_id
      strategy: timestamp
      updated_at: updated_at
