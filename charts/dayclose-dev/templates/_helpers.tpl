{{- define "dev.workload" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .name }}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: {{ .name }}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: {{ .name }}}
    spec:
      enableServiceLinks: false
      shareProcessNamespace: true
      securityContext:
        {runAsNonRoot: true, runAsUser: {{ .user }}, runAsGroup: {{ .user }}, fsGroup: {{ .user }}, seccompProfile: {type: RuntimeDefault}}
{{- end }}

{{- define "dev.restricted" -}}
securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
{{- end }}

{{- define "dev.password" -}}
valueFrom: {secretKeyRef: {name: dev-keys, key: {{ . }}}}
{{- end }}

{{- define "dev.serviceAndClaim" -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ .name }}
spec:
  selector: {app.kubernetes.io/name: {{ .name }}}
  ports: [{port: {{ .port }}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .claim | default .name }}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 5Gi}}
{{- end }}
