"""The private schemas in which dbt builds. A workspace outlives its close, and the next one goes on in it."""
