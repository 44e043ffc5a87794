"""Runs a dbt project every night, and never shows an unchecked day."""
