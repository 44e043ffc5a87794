# Airflow's keys, where alerts go, and a warehouse role that reads the ledger.
path "${mount}/data/${environment}/airflow/*" {
  capabilities = ["read"]
}
