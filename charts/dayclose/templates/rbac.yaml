{{- /* secrets/roles.yaml binds these names. */}}
{{- range list "airflow" "scheduler" "setup" "ingest" "build" "gate" "publish" }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: dayclose-{{ . }}
  labels: {{- include "dayclose.labels" . | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: dayclose-scheduler
  labels: {{- include "dayclose.labels" "scheduler" | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [create, get, list, watch, patch, delete]}
  - {apiGroups: [""], resources: [pods/log, pods/status], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: dayclose-scheduler
  labels: {{- include "dayclose.labels" "scheduler" | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: dayclose-scheduler}
subjects:
  - {kind: ServiceAccount, name: dayclose-scheduler, namespace: {{ quote .Release.Namespace }}}
  {{- range .Values.existingAirflow.serviceAccounts }}
  - {kind: ServiceAccount, name: {{ quote . }}, namespace: {{ quote $.Values.existingAirflow.namespace }}}
  {{- end }}
