{{- define "dev.source" -}}
image: {{ required "images.ingest is required" .Values.images.ingest | quote }}
env:
  - name: PASSWORD
    {{ include "dev.password" "source" }}
  - {name: SOURCE_URI, value: "postgres://source:$(PASSWORD)@postgres:5432/source"}
volumeMounts: [{name: inbox, mountPath: /inbox}]
{{ include "dev.restricted" . }}
{{- end -}}

{{ include "dev.serviceAndClaim" (dict "name" "sources" "port" 8000 "claim" "inbox") }}
---
{{ include "dev.workload" (dict "name" "sources" "user" 65534) }}
      initContainers:
        - name: wait-for-database
          command: [sh, -c, "until python -c 'import os, psycopg; psycopg.connect(os.environ[\"SOURCE_URI\"])' 2>/dev/null; do sleep 2; done"]
          {{- include "dev.source" . | nindent 10 }}
        {{- with .Values.sources.prepare }}
        - name: prepare
          command: {{ toJson . }}
          {{- include "dev.source" $ | nindent 10 }}
        {{- end }}
      containers:
        - name: serve
          command: {{ toJson .Values.sources.serve }}
          {{- include "dev.source" . | nindent 10 }}
      volumes: [{name: inbox, persistentVolumeClaim: {claimName: inbox}}]
