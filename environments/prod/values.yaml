environment: prod
vault: {address: "https://vault.example.com:8200"}
airflow:
  baseUrl: https://airflow.example.com
  users: {admin: [admin]}
ingress: {host: airflow.example.com, tlsSecret: airflow-tls}
components:
  apiServer: {replicas: 2, resources: {requests: {cpu: 250m}}}
  scheduler: {replicas: 2, resources: {requests: {cpu: 500m}}}
  triggerer: {replicas: 2, resources: {requests: {cpu: 250m}}}
  metrics: {replicas: 2}
pools: {eod: 16}
monitoring: {prometheusOperator: true, runbooks: "https://git.example.com/data/dayclose/blob/main/docs/runbooks"}
