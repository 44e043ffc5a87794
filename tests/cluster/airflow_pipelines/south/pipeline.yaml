name: south
dbt: {project: dbt}
publish: {schema: south}
