{{- define "dayclose.labels" -}}
app.kubernetes.io/name: dayclose
app.kubernetes.io/component: {{ . }}
{{- end }}

{{- define "dayclose.image" -}}
{{ required (printf "images.%s is required; CI pins it in dev, and `dayclose promote` in the others" .image) (get .root.Values.images .image) }}
{{- end }}

{{/*
The spec of every pod in the chart, the phases' too.
  root, image, command   the chart's context, a key of .Values.images, and what to run
  account, duty, role    its service account, its folder in Vault, and its Vault role if that differs from the duty
  settings               an entry of .Values.components or .Values.phases
  keys                   whether it needs Airflow's keys
  env, container, pod    more for each
  before                 init containers: a list of {name, image, command}
*/}}
{{- define "dayclose.pod" -}}
{{- $values := .root.Values }}
{{- $environment := required "environment is required: dev, staging, prod, ..." $values.environment }}
{{- $image := include "dayclose.image" . }}
{{- $env := dict
  "VAULT_ADDR" (required "vault.address is required" $values.vault.address)
  "DAYCLOSE_VAULT_PATH" (printf "%s/%s/%s" $values.vault.mount $environment .duty)
  "DAYCLOSE_VAULT_ROLE" (printf "dayclose-%s-%s" $environment (.role | default .duty))
  "DAYCLOSE_VAULT_AUTH" $values.vault.authMount
  "DAYCLOSE_IMAGE" $image }}
{{- with $values.vault.namespace }}{{ $_ := set $env "VAULT_NAMESPACE" . }}{{ end }}

{{- $token := dict "serviceAccountToken" (dict "path" "token" "audience" "vault" "expirationSeconds" 600) }}
{{- $volumes := dict
  "/tmp" (dict "name" "tmp" "emptyDir" dict)
  "/var/run/secrets/vault" (dict "name" "vault-token" "projected" (dict "sources" (list $token))) }}
{{- with $values.vault.caConfigMap }}
  {{- $_ := set $volumes "/etc/dayclose/vault" (dict "name" "vault-ca" "configMap" (dict "name" .)) }}
  {{- $_ := set $env "VAULT_CACERT" "/etc/dayclose/vault/ca.crt" }}
{{- end }}
{{- with $values.caBundle }}
  {{- $_ := set $volumes "/etc/dayclose/trust" (dict "name" "ca-bundle" "configMap" (dict "name" .)) }}
  {{- range list "SSL_CERT_FILE" "REQUESTS_CA_BUNDLE" "AWS_CA_BUNDLE" }}{{ $_ := set $env . "/etc/dayclose/trust/ca.crt" }}{{ end }}
{{- end }}
{{- if and .keys $values.airflow.keysSecret }}
  {{- $_ := set $volumes "/etc/dayclose/keys" (dict "name" "keys" "secret" (dict "secretName" $values.airflow.keysSecret)) }}
  {{- $_ := set $env "DAYCLOSE_KEYS" "/etc/dayclose/keys" }}
{{- end }}
{{- if and .keys (eq .image "airflow") }}
  {{- $airflow := include "dayclose.airflow" .root | fromYaml }}
  {{- $env = merge $env $airflow.env }}
  {{- $volumes = merge $volumes $airflow.volumes }}
{{- end }}

{{- $variables := list (dict "name" "POD_IP" "valueFrom" (dict "fieldRef" (dict "fieldPath" "status.podIP"))) }}
{{- range $name, $value := mergeOverwrite $env (.env | default dict) (.settings.env | default dict) }}
  {{- $variables = append $variables (dict "name" $name "value" (toString $value)) }}
{{- end }}
{{- $mounts := .settings.volumeMounts | default list }}
{{- $podVolumes := .settings.volumes | default list }}
{{- range $path, $volume := $volumes }}
  {{- $mounts = append $mounts (dict "name" $volume.name "mountPath" $path) }}
  {{- $podVolumes = append $podVolumes $volume }}
{{- end }}
{{- $security := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) }}
{{- $shared := dict "env" $variables "volumeMounts" $mounts "resources" .settings.resources "securityContext" $security -}}

serviceAccountName: dayclose-{{ .account }}
automountServiceAccountToken: {{ eq .account "scheduler" }}
enableServiceLinks: false
{{- /* As process 1, Python would ignore SIGTERM and leave zombies. */}}
shareProcessNamespace: true
securityContext:
  runAsNonRoot: true
  runAsUser: 65534
  runAsGroup: 65534
  fsGroup: 65534
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with $values.images.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- with merge (pick .settings "nodeSelector" "tolerations" "affinity" "priorityClassName") (.pod | default dict) }}
{{ toYaml . }}
{{- end }}
{{- with .before }}
initContainers:
  {{- range . }}
  {{- $own := dict "name" .name "command" .command "image" (include "dayclose.image" (dict "root" $.root "image" .image)) }}
  - {{ merge $own $shared | toYaml | nindent 4 | trim }}
  {{- end }}
{{- end }}
containers:
  - {{ merge (dict "name" "base" "image" $image "command" .command) (.container | default dict) $shared | toYaml | nindent 4 | trim }}
volumes: {{- toYaml $podVolumes | nindent 2 }}
{{- end }}

{{/* Holds an Airflow pod back until its keys are fetched and its database is ready. */}}
{{- define "dayclose.waitForSetup" -}}
- {name: wait-for-setup, image: airflow, command: [dayclose, chore, wait-for-setup]}
{{- end }}
