{{/* Airflow's configuration. Its keys are not here: an init container writes them to AIRFLOW_CONFIG. */}}
{{- define "dayclose.airflowConfig" -}}
core:
  auth_manager: airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager
  executor: LocalExecutor
  {{- /* A worker for every slot of every pool, so that full pools never hold up a close, and four for alerts. */}}
  parallelism: {{ add .Values.pools.eod .Values.pools.backfill .Values.pools.adhoc 4 }}
  execution_api_server_url: http://dayclose-api-server:8080{{ (urlParse .Values.airflow.baseUrl).path | trimSuffix "/" }}/execution/
  hostname_callable: airflow.utils.net.get_host_ip_address
  dags_are_paused_at_creation: false
  min_serialized_dag_update_interval: 0
api:
  base_url: {{ quote .Values.airflow.baseUrl }}
  instance_name: dayclose {{ .Values.environment }}
fab:
  {{- /* The set-up job does it once, so replicas do not race. */}}
  update_fab_perms: false
  enable_proxy_fix: {{ not (empty .Values.ingress.host) }}
  cookie_secure: {{ hasPrefix "https://" .Values.airflow.baseUrl }}
secrets:
  backend: dayclose.airflow.secrets.StrictVaultBackend
  backend_kwargs: {{ include "dayclose.vaultBackend" . | fromYaml | toJson | quote }}
logging:
  base_log_folder: /var/log/airflow
  colored_console_log: false
scheduler:
  {{- /* Both are 300 s by default: how long a dead scheduler's tasks stay stuck. */}}
  orphaned_tasks_check_interval: 15
  task_instance_heartbeat_timeout: 90
  {{- /* Each level of a graph costs one pass. */}}
  scheduler_idle_sleep_time: 0.2
triggerer:
  {{- /* A trigger for each model. */}}
  capacity: 20000
  max_trigger_to_select_per_loop: 500
dag_processor:
  {{- /* The DAGs change only with the image. */}}
  min_file_process_interval: 120
  print_stats_interval: 0
{{- end }}

{{- define "dayclose.vaultBackend" -}}
url: {{ quote .Values.vault.address }}
{{- with .Values.vault.namespace }}
namespace: {{ quote . }}
{{- end }}
{{- if .Values.vault.caConfigMap }}
verify: /etc/dayclose/vault/ca.crt
{{- end }}
timeout: 5
auth_type: kubernetes
auth_mount_point: {{ quote .Values.vault.authMount }}
kubernetes_role: dayclose-{{ .Values.environment }}-airflow
kubernetes_jwt_path: /var/run/secrets/vault/token
mount_point: {{ .Values.vault.mount }}
connections_path: {{ .Values.environment }}/airflow/connections
variables_path: null
config_path: null
{{- end }}

{{/* What every pod of the Airflow image gets. */}}
{{- define "dayclose.airflow" -}}
env:
  AIRFLOW_CONFIG: /run/airflow/airflow.cfg
  DAYCLOSE_PODS: /etc/dayclose/phases/pods.json
  {{- if .Values.ingress.host }}
  {{- /* Or the API server would ignore the ingress's headers, and redirect to http://. */}}
  FORWARDED_ALLOW_IPS: "*"
  {{- end }}
  DAYCLOSE_SETUP: {{ dict "pools" .Values.pools "users" .Values.airflow.users | toJson | quote }}
  {{- range $section, $options := mergeOverwrite (include "dayclose.airflowConfig" . | fromYaml) .Values.airflow.config }}
  {{- range $option, $value := $options }}
  AIRFLOW__{{ upper $section }}__{{ upper $option }}: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
  {{- end }}
  {{- end }}
volumes:
  /run/airflow: {name: config, emptyDir: {medium: Memory}}
  /var/log/airflow: {name: logs, persistentVolumeClaim: {claimName: {{ .Values.logs.existingClaim | default "dayclose-logs" | quote }}}}
  /etc/dayclose/phases:
    name: phases
    downwardAPI: {items: [{path: pods.json, fieldRef: {fieldPath: "metadata.annotations['dayclose/pods']"}}]}
{{- end }}

{{/*
The metadata of an Airflow pod. It carries the phases' pod templates itself: a ConfigMap would change under a
running scheduler, which would then start one release's pods from another's DAGs.
*/}}
{{- define "dayclose.airflowMetadata" -}}
labels: {{- include "dayclose.labels" .component | nindent 2 }}
  {{- with .labels }}{{ toYaml . | nindent 2 }}{{ end }}
annotations:
  dayclose/pods: {{ include "dayclose.phases" .root | fromYaml | toJson | quote }}
{{- end }}
