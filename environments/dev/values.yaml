# Beside the dayclose-dev chart, which services.yaml sets up.
environment: dev
vault: {address: "https://vault:8200", caConfigMap: vault-ca}
airflow:
  users: {admin: [admin], viewer: [viewer], operator: [operator], approver: [approver]}
logs: {accessMode: ReadWriteOnce}
phases:
  wait: &inbox
    volumes: [{name: inbox, persistentVolumeClaim: {claimName: inbox, readOnly: true}}]
    volumeMounts: [{name: inbox, mountPath: /opt/dayclose/pipelines/bank/inbox, readOnly: true}]
  ingest: *inbox
