environment: staging
vault: {address: "https://vault.example.com:8200"}
airflow:
  baseUrl: https://airflow.staging.example.com
  users: {admin: [admin]}
ingress: {host: airflow.staging.example.com, tlsSecret: airflow-tls}
monitoring: {prometheusOperator: true, runbooks: "https://git.example.com/data/dayclose/blob/main/docs/runbooks"}
