{{- with .Values.ingress }}
{{- if and .host (not $.Values.existingAirflow.namespace) }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: dayclose
  labels: {{- include "dayclose.labels" "api-server" | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls: [{hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }}}]
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: {{ (urlParse $.Values.airflow.baseUrl).path | default "/" }}
            pathType: Prefix
            backend: {service: {name: dayclose-api-server, port: {name: http}}}
{{- end }}
{{- end }}
