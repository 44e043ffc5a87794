{{- define "dayclose.policy" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dayclose-{{ .name }}
  labels: {{- include "dayclose.labels" "network" | nindent 4 }}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: dayclose}
    {{- with .components }}
    matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: {{ toJson . }}}]
    {{- end }}
  policyTypes: [{{ title .direction }}]
  {{ .direction }}: {{ toJson .rules }}
{{- end }}

{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $api := list (dict "port" 8080) }}
{{- $schedulers := dict "podSelector" (dict "matchLabels" (include "dayclose.labels" "scheduler" | fromYaml)) }}
{{- $apiServers := dict "podSelector" (dict "matchLabels" (include "dayclose.labels" "api-server" | fromYaml)) }}
{{- $dns := dict "ports" (list (dict "port" 53 "protocol" "UDP") (dict "port" 53 "protocol" "TCP")) }}
{{- $visitors := empty .from | ternary dict (dict "from" .from) }}

{{- include "dayclose.policy" (dict "name" "closed" "direction" "ingress" "rules" list) }}
{{- include "dayclose.policy" (dict "name" "api-server" "direction" "ingress" "components" (list "api-server")
  "rules" (list (merge (dict "ports" $api) $visitors) (dict "ports" $api "from" (list $schedulers)))) }}
{{- include "dayclose.policy" (dict "name" "metrics" "direction" "ingress" "components" (list "metrics")
  "rules" (list (merge (dict "ports" (list (dict "port" 9090))) $visitors))) }}

{{- if .egress.all }}
{{- include "dayclose.policy" (dict "name" "all" "direction" "egress" "rules" (append .egress.all $dns)) }}
{{- include "dayclose.policy" (dict "name" "sources" "direction" "egress" "components" (list "wait" "ingest") "rules" .egress.sources) }}
{{- include "dayclose.policy" (dict "name" "airflow" "direction" "egress" "components" (list "scheduler" "triggerer" "delete-pods")
  "rules" (append .egress.airflow (dict "ports" $api "to" (list $apiServers)))) }}
{{- else if or .egress.sources .egress.airflow }}
{{- fail "networkPolicy.egress.all is required with other egress rules: every pod needs Vault and PostgreSQL" }}
{{- end }}
{{- end }}
{{- end }}
