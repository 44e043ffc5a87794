{{- define "dayclose.apiProbes" -}}
{{- /* /api/v2/monitor/health answers 200 whatever the state. This one fails when the server's own services do. */}}
{{- $ping := printf "{path: %s/execution/health/ping, port: http}" ((urlParse .Values.airflow.baseUrl).path | trimSuffix "/") -}}
ports: [{name: http, containerPort: 8080}]
startupProbe: {httpGet: {{ $ping }}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 150}
readinessProbe: {httpGet: {{ $ping }}, periodSeconds: 10, timeoutSeconds: 10}
livenessProbe: {httpGet: {{ $ping }}, periodSeconds: 30, timeoutSeconds: 20, failureThreshold: 4}
{{- /* Keeps answering until the Service has stopped sending requests here. */}}
lifecycle: {preStop: {sleep: {seconds: 5}}}
{{- end }}

{{- define "dayclose.heartbeatProbes" -}}
{{- $check := printf "{command: [dayclose, chore, heartbeat, %s]}" . -}}
startupProbe: {exec: {{ $check }}, initialDelaySeconds: 8, periodSeconds: 5, timeoutSeconds: 20, failureThreshold: 60}
livenessProbe: {exec: {{ $check }}, periodSeconds: 60, timeoutSeconds: 20, failureThreshold: 3}
{{- end }}

{{- $preloaded := list "python" "-m" "dayclose.airflow.preload" }}
{{- $components := dict
  "apiServer" (dict "account" "airflow" "command" (list "airflow" "api-server" "--proxy-headers"))
  "scheduler" (dict "account" "scheduler" "job" "SchedulerJob" "command" (concat $preloaded (list "scheduler" "--skip-serve-logs")))
  "triggerer" (dict "account" "scheduler" "job" "TriggererJob" "command" (concat $preloaded (list "triggerer" "--skip-serve-logs")))
  "dagProcessor" (dict "account" "airflow" "job" "DagProcessorJob" "command" (append $preloaded "dag-processor")) }}

{{- range $key, $component := empty .Values.existingAirflow.namespace | ternary $components dict }}
{{- $name := kebabcase $key }}
{{- $settings := get $.Values.components $key }}
{{- $labels := include "dayclose.labels" $name | fromYaml }}
{{- $probes := empty .job | ternary (include "dayclose.apiProbes" $) (include "dayclose.heartbeatProbes" (toString .job)) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dayclose-{{ $name }}
  labels: {{ toJson $labels }}
spec:
  replicas: {{ $settings.replicas }}
  revisionHistoryLimit: 2
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector:
    matchLabels: {{ toJson $labels }}
  template:
    metadata: {{- include "dayclose.airflowMetadata" (dict "root" $ "component" $name) | nindent 6 }}
    spec:
      {{- include "dayclose.pod" (dict
        "root" $ "image" "airflow" "command" .command "account" .account "duty" "airflow" "keys" true "settings" $settings
        "container" (fromYaml $probes) "before" (include "dayclose.waitForSetup" $ | fromYamlArray)) | nindent 6 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - {topologyKey: {{ . }}, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {{ toJson $labels }}}}
        {{- end }}
{{- if gt (int $settings.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: dayclose-{{ $name }}
  labels: {{ toJson $labels }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{ toJson $labels }}
{{- end }}
{{- end }}
