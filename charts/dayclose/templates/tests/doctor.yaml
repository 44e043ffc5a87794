{{- /* A pod for each duty, with that duty's own image, account, volumes and placement. */}}
{{- define "dayclose.doctor.airflow" -}}
{{- $before := list }}
{{- $files := list }}
{{- range list "dbtRunner" "ingest" }}
  {{- $file := printf "/tmp/%s.json" . }}
  {{- $files = append $files $file }}
  {{- $before = append $before (dict "name" (kebabcase .) "image" . "command" (list "dayclose" "chore" "describe-image" $file)) }}
{{- end }}
{{- include "dayclose.pod" (dict
  "root" . "image" "airflow" "command" (list "dayclose" "doctor") "account" "airflow" "duty" "airflow" "keys" true
  "settings" .Values.components.jobs "before" $before "env" (dict "DAYCLOSE_OTHER_IMAGES" (join " " $files))
  "pod" (dict "restartPolicy" "Never")) }}
{{- end }}

{{- range list (empty .Values.existingAirflow.namespace | ternary "airflow" "") "ingest" "build" "gate" "publish" | compact }}
---
apiVersion: v1
kind: Pod
metadata:
  name: dayclose-doctor-{{ . }}
  labels: {{- include "dayclose.labels" (eq . "airflow" | ternary "doctor" .) | nindent 4 }}
    dayclose/job: doctor
  annotations:
    helm.sh/hook: test
    dayclose/pods: "{}"
spec:
  {{- if eq . "airflow" }}
  {{- include "dayclose.doctor.airflow" $ | nindent 2 }}
  {{- else }}
  {{- include "dayclose.phase" (dict "root" $ "phase" . "command" (list "dayclose" "doctor")) | nindent 2 }}
  {{- end }}
{{- end }}
