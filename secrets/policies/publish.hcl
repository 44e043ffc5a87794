# The warehouse role that owns the ledger and the official tables.
path "${mount}/data/${environment}/publish/*" {
  capabilities = ["read"]
}
