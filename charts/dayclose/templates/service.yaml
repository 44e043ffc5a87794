{{- if not .Values.existingAirflow.namespace }}
apiVersion: v1
kind: Service
metadata:
  name: dayclose-api-server
  labels: {{- include "dayclose.labels" "api-server" | nindent 4 }}
spec:
  selector: {{- include "dayclose.labels" "api-server" | nindent 4 }}
  ports: [{name: http, port: 8080, targetPort: http}]
{{- end }}
