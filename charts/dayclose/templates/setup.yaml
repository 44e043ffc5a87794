{{- /* Plain Jobs, not hooks, which deadlock under --wait. A Job cannot be changed, so each is named after its content. */}}
{{- define "dayclose.setup.ledgers" -}}
metadata:
  labels: {{- include "dayclose.labels" "setup-ledgers" | nindent 4 }}
    dayclose/job: setup
spec:
  {{- include "dayclose.pod" (dict
    "root" . "image" "ingest" "command" (list "dayclose" "chore" "set-up-ledgers") "account" "publish" "duty" "publish"
    "settings" .Values.components.jobs "pod" (dict "restartPolicy" "Never")) | nindent 2 }}
{{- end }}

{{- define "dayclose.setup.airflow" -}}
metadata:
  {{- include "dayclose.airflowMetadata" (dict "root" . "component" "setup-airflow" "labels" (dict "dayclose/job" "setup")) | nindent 2 }}
spec:
  {{- include "dayclose.pod" (dict
    "root" . "image" "airflow" "command" (list "dayclose" "chore" "set-up-airflow") "account" "setup" "duty" "airflow"
    "role" "setup" "keys" true "settings" .Values.components.jobs "pod" (dict "restartPolicy" "Never")) | nindent 2 }}
{{- end }}

{{- range list "ledgers" (empty .Values.existingAirflow.namespace | ternary "airflow" "") | compact }}
{{- $template := include (print "dayclose.setup." .) $ }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: dayclose-setup-{{ . }}-{{ sha256sum $template | trunc 10 }}
  labels: {{- include "dayclose.labels" (print "setup-" .) | nindent 4 }}
spec:
  template: {{- $template | nindent 4 }}
{{- end }}
