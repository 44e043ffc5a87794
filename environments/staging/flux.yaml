apiVersion: v1
kind: Namespace
metadata:
  name: dayclose-staging
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: dayclose, namespace: dayclose-staging}
spec: {url: "https://git.example.com/data/dayclose.git", ref: {branch: main}, interval: 1m}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: dayclose, namespace: dayclose-staging}
spec:
  interval: 10m
  timeout: 10m
  chart:
    spec:
      chart: charts/dayclose
      sourceRef: {kind: GitRepository, name: dayclose}
      reconcileStrategy: Revision
      valuesFiles: [charts/dayclose/values.yaml, environments/staging/values.yaml, environments/staging/images.yaml]
