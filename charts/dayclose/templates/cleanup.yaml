{{- $once := dict "restartPolicy" "Never" }}
{{- $jobs := dict
  "delete-pods" (dict "image" "airflow" "account" "scheduler" "duty" "airflow"
    "arguments" (list .Release.Namespace (toString .Values.cleanup.podDays)))
  "prune-archives" (dict "image" "ingest" "account" "publish" "duty" "publish" "arguments" list)
  "verify-warehouses" (dict "image" "ingest" "account" "publish" "duty" "publish" "arguments" list
    "schedule" .Values.cleanup.verifySchedule) }}
{{- if not .Values.existingAirflow.namespace }}
{{- $_ := set $jobs "clean-airflow" (dict "image" "airflow" "account" "airflow" "duty" "airflow" "keys" true
  "before" (include "dayclose.waitForSetup" . | fromYamlArray) "arguments" (list (toString .Values.cleanup.historyDays))) }}
{{- end }}

{{- range $name, $job := $jobs }}
{{- $command := concat (list "dayclose" "chore" $name) .arguments }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: dayclose-{{ $name }}
  labels: {{- include "dayclose.labels" $name | nindent 4 }}
spec:
  schedule: {{ .schedule | default $.Values.cleanup.schedule | quote }}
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
