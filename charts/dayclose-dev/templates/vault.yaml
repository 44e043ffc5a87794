{{ include "dev.serviceAndClaim" (dict "name" "vault" "port" 8200) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: vault
---
{{- /* Vault asks Kubernetes whether a pod's token is good. */}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ .Release.Namespace }}-vault
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator"}
subjects: [{kind: ServiceAccount, name: vault, namespace: {{ quote .Release.Namespace }}}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: vault
data:
  server.hcl: |
    disable_mlock = true
    api_addr = "https://vault:8200"
    storage "file" { path = "/data/vault" }
    listener "tcp" {
      address = "0.0.0.0:8200"
      tls_cert_file = "/tls/tls.crt"
      tls_key_file = "/tls/tls.key"
    }
---
{{ include "dev.workload" (dict "name" "vault" "user" 100) }}
      serviceAccountName: vault
      containers:
        - name: vault
          image: {{ quote .Values.images.vault }}
          command: [vault, server, -config, /config/server.hcl]
          env:
            - {name: HOME, value: /tmp}
            - {name: VAULT_ADDR, value: "https://vault:8200"}
            - {name: VAULT_CACERT, value: /tls/tls.crt}
          startupProbe: {tcpSocket: {port: 8200}, periodSeconds: 1, failureThreshold: 120}
          volumeMounts: [{name: data, mountPath: /data}, {name: config, mountPath: /config}, {name: tls, mountPath: /tls}]
          {{ include "dev.restricted" . }}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: vault}}
        - {name: config, configMap: {name: vault}}
        - {name: tls, secret: {secretName: dev-tls}}
