# Who may log in to Vault, and with which of policies/. Apply it with: dayclose apply-secrets ENVIRONMENT
ingest: {service_accounts: [dayclose-ingest], policies: [ingest]}
build: {service_accounts: [dayclose-build], policies: [build]}
gate: {service_accounts: [dayclose-gate], policies: [gate]}
publish: {service_accounts: [dayclose-publish], policies: [publish]}
airflow: {service_accounts: [dayclose-airflow, dayclose-scheduler], policies: [airflow]}
setup: {service_accounts: [dayclose-setup], policies: [airflow, logins]}
