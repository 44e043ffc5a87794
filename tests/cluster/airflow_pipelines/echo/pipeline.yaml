# Started by shop's after_publish. It also waits for a task of north, which runs on the business date itself.
name: echo
wait:
  - {task: {dag_id: north, task_id: publish, days_before: 1}, poll: 10s, warn_after: 2s, timeout: 10m}
dbt: {project: dbt, graph: single}
publish: {schema: echo}
alerts: [{webhook: shop_pager}]
