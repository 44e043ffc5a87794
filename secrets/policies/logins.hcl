# The first passwords of Airflow's users, which the set-up job makes.
path "${mount}/data/${environment}/logins/*" {
  capabilities = ["create", "read"]
}
