apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dayclose-dev, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: dayclose-dev}
  sources:
    - repoURL: https://git.example.com/data/dayclose.git
      targetRevision: main
      path: charts/dayclose
      helm:
        releaseName: dayclose
        skipTests: true
        valueFiles: [/environments/dev/values.yaml, /environments/dev/images.yaml]
    - repoURL: https://git.example.com/data/dayclose.git
      targetRevision: main
      path: charts/dayclose-dev
      helm:
        releaseName: dayclose-dev
        skipTests: true
        valueFiles: [/environments/dev/services.yaml, /environments/dev/images.yaml]
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
    managedNamespaceMetadata:
      labels: {pod-security.kubernetes.io/enforce: restricted}
