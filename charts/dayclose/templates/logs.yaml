{{- if not (or .Values.logs.existingClaim .Values.existingAirflow.namespace) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: dayclose-logs
  labels: {{- include "dayclose.labels" "logs" | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  accessModes: [{{ .Values.logs.accessMode }}]
  {{- with .Values.logs.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources: {requests: {storage: {{ .Values.logs.size }}}}
{{- end }}
