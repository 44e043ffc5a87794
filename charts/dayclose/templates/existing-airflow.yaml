{{- with .Values.existingAirflow }}
{{- if ne (empty .namespace) (empty .serviceAccounts) }}
{{- fail "existingAirflow needs both namespace and serviceAccounts: those of its workers and triggerers" }}
{{- end }}
{{- if .namespace }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: dayclose-pods
  namespace: {{ quote .namespace }}
  labels: {{- include "dayclose.labels" "phases" | nindent 4 }}
data:
  pods.json: {{ include "dayclose.phases" $ | fromYaml | toJson | quote }}
{{- end }}
{{- end }}
