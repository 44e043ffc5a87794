"""The ledger, workspaces, archives and official tables: all of PostgreSQL's dialect."""
