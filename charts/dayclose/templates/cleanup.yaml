{{- $once := dict "restartPolicy" "Never" }}
{{- $days := list (toString .Values.cleanup.podDays) (toString .Values.cleanup.historyDays) }}
{{- $jobs := dict
  "clean-airflow" (dict "image" "airflow" "account" "scheduler" "duty" "airflow" "keys" true
    "before" (include "dayclose.waitForSetup" . | fromYamlArray) "arguments" (prepend $days .Release.Namespace))
  "prune-archives" (dict "image" "ingest" "account" "publish" "duty" "publish" "arguments" list) }}

{{- range $name, $job := $jobs }}
{{- $command := concat (list "dayclose" "chore" $name) .arguments }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: dayclose-{{ $name }}
  labels: {{- include "dayclose.labels" $name | nindent 4 }}
spec:
  schedule: {{ quote $.Values.cleanup.schedule }}
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 10800
      template:
        metadata:
          labels: {{- include "dayclose.labels" $name | nindent 12 }}
          annotations: {dayclose/pods: "{}"}
        spec:
          {{- include "dayclose.pod" (merge (dict "root" $ "command" $command "settings" $.Values.components.jobs "pod" $once) $job) | nindent 10 }}
{{- end }}
