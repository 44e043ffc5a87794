{{/* What the DAGs read from $DAYCLOSE_PODS. */}}
{{- define "dayclose.phases" -}}
namespace: {{ quote .Release.Namespace }}
{{- /* Another Airflow may have pools of these names. */}}
{{- $prefix := empty .Values.existingAirflow.namespace | ternary "" "dayclose_" }}
pools: {eod: {{ $prefix }}eod, backfill: {{ $prefix }}backfill, adhoc: {{ $prefix }}adhoc}
base_url: {{ quote .Values.airflow.baseUrl }}
four_eyes: {{ .Values.airflow.fourEyes }}
retries: {{ .Values.retries.count }}
retry_delay_seconds: {{ .Values.retries.delaySeconds }}
start_timeout_seconds: {{ .Values.retries.startTimeoutSeconds }}
pods:
  {{- range list "wait" "ingest" "build" "gate" "publish" "operate" }}
  {{ . }}:
    apiVersion: v1
    kind: Pod
    metadata:
      labels: {{- include "dayclose.labels" . | nindent 8 }}
    spec: {{- include "dayclose.phase" (dict "root" $ "phase" . "command" (list "dayclose")) | nindent 6 }}
  {{- end }}
{{- end }}

{{- define "dayclose.phase" -}}
{{- $duty := get (dict "wait" "ingest" "operate" "publish") .phase | default .phase }}
{{- include "dayclose.pod" (dict
  "root" .root "command" .command "account" $duty "duty" $duty
  "image" (has .phase (list "build" "operate") | ternary "dbtRunner" "ingest")
  "settings" (mergeOverwrite (deepCopy .root.Values.phases.all) (get .root.Values.phases .phase))
  "env" (dict "DAYCLOSE_TERMINATION_LOG" "/dev/termination-log")
  "pod" (dict "restartPolicy" "Never")) }}
{{- end }}
