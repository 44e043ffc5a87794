# A warehouse role that can record checks and a verdict.
path "${mount}/data/${environment}/gate/*" {
  capabilities = ["read"]
}
