# Over environments/dev/values.yaml, for the tests.
airflow:
  users:
    alice: [operator, approver]
    bob: [operator, approver]
retries: {count: 2, delaySeconds: 2, startTimeoutSeconds: 60}
