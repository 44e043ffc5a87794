name: north
dbt: {project: dbt}
publish: {schema: north}
