# The only one here that the clock starts.
name: nightly
schedule: {cron: "0 1 * * *", timezone: Pacific/Auckland, deadline: "01:01"}
dbt: {project: dbt}
publish: {schema: nightly}
alerts: [{webhook: shop_pager}]
