"""What surrounds the closes on a cluster: Vault, roles, Airflow's set-up, promotion and monitoring."""
