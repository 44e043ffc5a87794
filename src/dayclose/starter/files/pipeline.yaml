name: $name

# A run at 01:00 closes the day before.
schedule: {cron: "0 1 * * *", timezone: UTC, deadline: "06:00"}

dbt: {project: dbt}

# dbt's tests must pass before anything is published. Add checks of your own like this:
# gate:
#   - name: nothing_negative
#     no_rows: select * from {{ ref('a_model') }} where amount < 0

# Tables go where dbt would put them with this as the target's schema.
publish:
  schema: $schema
