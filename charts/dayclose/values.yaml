# The name given to `dayclose apply-secrets` and `dayclose create-roles`. Required.
environment: ""

# Three images of one commit, with their registry and a tag or digest. Required.
images:
  airflow: ""
  dbtRunner: ""
  ingest: ""
  pullSecrets: []

vault:
  address: ""  # required
  mount: dayclose
  authMount: kubernetes
  namespace: ""  # Vault Enterprise only
  caConfigMap: ""  # a ConfigMap whose ca.crt signed Vault's certificate

# A ConfigMap whose ca.crt replaces every pod's trust store: your private CAs, and any public ones that you need.
caBundle: ""

airflow:
  baseUrl: http://localhost:8080  # where people open it; alerts link here
  # name: [viewer | operator | approver | admin]. First passwords are made in Vault, under logins/.
  users: {}
  fourEyes: true  # nobody approves their own request
  # A Secret with database_uri, fernet_key, jwt_secret and api_secret_key, in place of those in Vault.
  keysSecret: ""
  config: {}  # section: {option: value}, over the chart's own

# To run the DAGs in an Airflow that you have, in this cluster. The chart then installs none of its own.
existingAirflow:
  namespace: ""
  serviceAccounts: []  # of its workers and triggerers, which may then start the phases' pods

# How many pods each kind of work may have at once.
pools:
  eod: 8
  backfill: 4
  adhoc: 2

# Passing faults, such as a sealed Vault or a lost pod. The delay doubles each time.
retries:
  count: 4
  delaySeconds: 15
  startTimeoutSeconds: 600  # for a pod to be placed and its image pulled

# Task logs. Every Airflow pod mounts this volume, and uninstalling keeps it.
logs:
  existingClaim: ""
  storageClass: ""
  accessMode: ReadWriteMany
  size: 10Gi

# Each also takes nodeSelector, tolerations, affinity, priorityClassName, env, volumes and volumeMounts.
components:
  apiServer: {replicas: 1, resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 2Gi}}}
  scheduler: {replicas: 1, resources: {requests: {cpu: 100m, memory: 1Gi}, limits: {memory: 4Gi}}}
  triggerer: {replicas: 1, resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 2Gi}}}
  dagProcessor: {replicas: 1, resources: {requests: {cpu: 50m, memory: 512Mi}, limits: {memory: 2Gi}}}
  metrics: {replicas: 1, resources: {requests: {cpu: 10m, memory: 96Mi}, limits: {memory: 256Mi}}}
  jobs: {resources: {requests: {cpu: 10m, memory: 256Mi}, limits: {memory: 1Gi}}}

# The same keys, less replicas, for the pods of a close. A phase's keys go over `all`.
phases:
  all: {resources: {requests: {cpu: 50m, memory: 128Mi}, limits: {memory: 1Gi}}}
  wait: {}
  ingest: {}
  build: {resources: {requests: {memory: 512Mi}, limits: {memory: 2Gi}}}
  gate: {}
  publish: {}  # teardown too
  operate: {resources: {requests: {memory: 512Mi}, limits: {memory: 2Gi}}}  # restate, skip, rollback and waive

ingress:
  host: ""  # none is made without one
  className: ""
  tlsSecret: ""
  annotations: {}

# No pod accepts a connection, except the API server and the metrics exporter.
networkPolicy:
  enabled: true
  from: []  # NetworkPolicy peers that may reach those two; by default, anyone
  # NetworkPolicy egress rules. With any under `all` (Vault, PostgreSQL), pods reach only those, DNS and their own.
  egress:
    all: []
    sources: []  # for wait and ingest
    airflow: []  # the Kubernetes API, and where alerts go

cleanup:
  schedule: "30 12 * * *"  # UTC
  verifySchedule: "0 13 * * 6"  # UTC; runs `dayclose verify` on every pipeline
  podDays: 3  # finished pods, and with them `kubectl logs`
  historyDays: 90  # Airflow's runs and task logs. Archives follow each pipeline's `retention`.

monitoring:
  prometheusOperator: false  # adds a PodMonitor and a PrometheusRule
  labels: {}  # what your Prometheus selects them by
  runbooks: docs/runbooks  # the address of that folder in your repository
