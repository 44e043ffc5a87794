apiVersion: v1
kind: ServiceAccount
metadata:
  name: keeper
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: keeper
rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [create]}
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [get], resourceNames: [dev-keys, dev-tls, dev-vault, vault-ca]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: keeper
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: keeper}
subjects: [{kind: ServiceAccount, name: keeper, namespace: {{ quote .Release.Namespace }}}]
---
{{ include "dev.workload" (dict "name" "keeper" "user" 65534) }}
      serviceAccountName: keeper
      containers:
        - name: keeper
          image: {{ quote .Values.images.ingest }}
          command:
            - python
            - -c
            - {{ .Files.Get "files/keeper.py" | quote }}
            - {{ quote .Values.environment }}
            - {{ toJson .Values.sources.connections | quote }}
          startupProbe: {exec: {command: [test, -f, /tmp/ready]}, periodSeconds: 2, failureThreshold: 300}
          {{ include "dev.restricted" . }}
