name: both
schedule: {after: [north, south], calendar: {}}
dbt: {project: dbt}
publish: {schema: paired}
