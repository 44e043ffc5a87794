{{- if .Values.monitoring.prometheusOperator }}
{{- $labels := merge (include "dayclose.labels" "metrics" | fromYaml) .Values.monitoring.labels -}}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: dayclose
  labels: {{ toJson $labels }}
spec:
  selector:
    matchLabels: {{- include "dayclose.labels" "metrics" | nindent 6 }}
  podMetricsEndpoints: [{port: metrics, interval: 60s, scrapeTimeout: 45s}]
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: dayclose
  labels: {{ toJson $labels }}
spec:
  {{- .Files.Get "files/alerts.yaml"
    | replace "namespace=~\".*\"" (printf "namespace=%q" .Release.Namespace)
    | replace "docs/runbooks" (trimSuffix "/" .Values.monitoring.runbooks)
    | fromYaml | toYaml | nindent 2 }}
{{- end }}
