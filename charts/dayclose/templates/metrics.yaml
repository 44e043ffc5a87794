{{- $labels := include "dayclose.labels" "metrics" | fromYaml -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dayclose-metrics
  labels: {{ toJson $labels }}
spec:
  replicas: {{ .Values.components.metrics.replicas }}
  revisionHistoryLimit: 2
  selector:
    matchLabels: {{ toJson $labels }}
  template:
    metadata:
      labels: {{ toJson $labels }}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      {{- /* It stays ready while a database is down: that is when it has most to say. */}}
      {{- $probe := dict "tcpSocket" (dict "port" "metrics") "periodSeconds" 5 }}
      {{- $ownAirflow := empty .Values.existingAirflow.namespace }}
      {{- $command := list "dayclose" "chore" "serve-metrics" (ternary "all" "ledgers" $ownAirflow) }}
      {{- include "dayclose.pod" (dict
        "root" . "image" "ingest" "command" $command "account" "airflow" "duty" "airflow"
        "keys" $ownAirflow "settings" .Values.components.metrics
        "container" (dict "ports" (list (dict "name" "metrics" "containerPort" 9090)) "readinessProbe" $probe)) | nindent 6 }}
