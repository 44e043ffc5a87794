apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dayclose-prod, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: dayclose-prod}
  sources:
    - repoURL: https://git.example.com/data/dayclose.git
      targetRevision: main
      path: charts/dayclose
      helm:
        releaseName: dayclose
        skipTests: true
        valueFiles: [/environments/prod/values.yaml, /environments/prod/images.yaml]
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
    managedNamespaceMetadata:
      labels: {pod-security.kubernetes.io/enforce: restricted}
