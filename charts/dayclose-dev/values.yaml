environment: dev

images:
  ingest: ""  # required
  postgres: postgres:17-bookworm
  vault: hashicorp/vault:1.21

# Stand-ins for the pipelines' sources, run in the ingest image. They get the volume claim `inbox` at /inbox,
# and a database called `source` at $SOURCE_URI.
sources:
  prepare: []  # a command that fills them
  serve: [sleep, infinity]  # a command that answers at http://sources:8000
  # Connections to put in Vault: {ID: {duties: [ingest], uri: ...}}. The word $SOURCE_URI stands for that database.
  connections: {}
