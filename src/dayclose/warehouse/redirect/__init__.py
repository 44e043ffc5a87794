"""Leads a project's SQL into the workspace.

dbt and the project know only the official names, so whatever they compute from a name is what plain dbt would
compute. Each statement is rewritten on its way to PostgreSQL. The workspace's guard catches what gets past that.
"""
