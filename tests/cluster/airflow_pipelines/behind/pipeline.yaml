# It reads a table of south, and says nothing of that here.
name: behind
dbt: {project: dbt, graph: single}
publish: {schema: behind}
