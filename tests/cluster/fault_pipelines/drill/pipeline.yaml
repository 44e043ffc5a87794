# A close that a test can hold in any phase, by taking that phase's advisory lock: see tests/cluster/drill.py.
name: drill
wait:
  - {connection: drill_source, sql: "select pg_try_advisory_xact_lock_shared(1)", poll: 1s, timeout: 15m}
sources:
  sales:
    connection: drill_source
    sql: select amount from pg_advisory_xact_lock_shared(2), generate_series(1, 100) amount
    columns: {amount: integer}
dbt: {project: dbt}
default_checks: off
gate:
  - name: held
    no_rows: select count(*) from pg_advisory_xact_lock_shared(4), {{ ref('totals') }} having count(*) = 0
publish: {schema: drill}
alerts: [{webhook: drill_pager}]
