# A warehouse role that can only write a workspace.
path "${mount}/data/${environment}/build/*" {
  capabilities = ["read"]
}
