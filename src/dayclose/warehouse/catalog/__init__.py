"""Reads PostgreSQL's catalog."""
