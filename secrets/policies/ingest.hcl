# The sources' credentials, and a warehouse role that can only land loads.
path "${mount}/data/${environment}/ingest/*" {
  capabilities = ["read"]
}
