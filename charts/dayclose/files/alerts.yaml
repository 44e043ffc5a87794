# Prometheus can load this file as it is. The chart narrows it to one namespace, and links it to your runbooks.
groups:
  - name: dayclose
    rules:
      - alert: DaycloseDeadlineMissed
        expr: max by (namespace, pipeline) (dayclose_deadline_missed{namespace=~".*"}) == 1
        for: 0m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.pipeline }} is not published, and its deadline has passed"
          runbook_url: docs/runbooks/DaycloseDeadlineMissed.md
      - alert: DaycloseDateQuarantined
        expr: max by (namespace, pipeline) (dayclose_quarantined_dates{namespace=~".*"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pipeline }} has quarantined dates: {{ $value }}"
          runbook_url: docs/runbooks/DaycloseDateQuarantined.md
      - alert: DaycloseDatesStale
        expr: max by (namespace, pipeline) (dayclose_stale_dates{namespace=~".*"}) > 0
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pipeline }} has stale dates: {{ $value }}"
          runbook_url: docs/runbooks/DaycloseDatesStale.md
      - alert: DaycloseBlind
        expr: min by (namespace, source) (dayclose_up{namespace=~".*"}) == 0 or absent(dayclose_up{namespace=~".*"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Nothing is known of {{ or $labels.source \"the exporter\" }}, so a missed deadline could go unseen"
          runbook_url: docs/runbooks/DaycloseBlind.md
      - alert: DaycloseAirflowDown
        expr: min by (namespace, component) (dayclose_airflow_heartbeat_age_seconds{namespace=~".*"}) > 60
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "No {{ $labels.component }} is sending heartbeats"
          runbook_url: docs/runbooks/DaycloseAirflowDown.md
      - alert: DaycloseSchedulerLagging
        expr: max by (namespace) (dayclose_airflow_scheduler_lag_seconds{namespace=~".*"}) > 120
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A queued task has waited {{ $value | humanizeDuration }} for a worker"
          runbook_url: docs/runbooks/DaycloseSchedulerLagging.md
      - alert: DaycloseEodPoolFull
        expr: max by (namespace) (dayclose_airflow_pool_waiting_tasks{namespace=~".*", pool="eod"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Closes have been waiting for the eod pool for 30 minutes"
          runbook_url: docs/runbooks/DaycloseEodPoolFull.md
      - alert: DaycloseDagBroken
        expr: max by (namespace) (dayclose_airflow_import_errors{namespace=~".*"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A DAG file or a pipeline does not load"
          runbook_url: docs/runbooks/DaycloseDagBroken.md
