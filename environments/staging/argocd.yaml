apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dayclose-staging, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: dayclose-staging}
  sources:
    - repoURL: https://git.example.com/data/dayclose.git
      targetRevision: main
      path: charts/dayclose
      helm:
        releaseName: dayclose
        skipTests: true
        valueFiles: [/environments/staging/values.yaml, /environments/staging/images.yaml]
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
    managedNamespaceMetadata:
      labels: {pod-security.kubernetes.io/enforce: restricted}
