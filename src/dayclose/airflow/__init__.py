"""The only importer of Airflow. It reads the spec, the baked graph and the ledger, and never business data."""
