# skaffold run --profile dev|staging|prod [--default-repo REGISTRY]
# Staging and prod normally take their images from Git instead: see docs/deploying.md.
apiVersion: skaffold/v4beta14
kind: Config
metadata: {name: dayclose}

build:
  tagPolicy: {inputDigest: {}}
  artifacts:
    - image: dayclose-dbt-runner
      docker: {dockerfile: images/dbt-runner/Dockerfile}
    - image: dayclose-ingest
      docker: {dockerfile: images/ingest/Dockerfile}
      requires: [{image: dayclose-dbt-runner, alias: DBT_RUNNER}]
    - image: dayclose-airflow
      docker: {dockerfile: images/airflow/Dockerfile}
      requires: [{image: dayclose-dbt-runner, alias: DBT_RUNNER}]

deploy:
  helm:
    flags: {install: [--timeout=10m], upgrade: [--timeout=10m]}
    releases:
      - name: dayclose-dev
        chartPath: charts/dayclose-dev
        namespace: dayclose-dev
        createNamespace: true
        wait: true
        valuesFiles: [environments/dev/services.yaml]
        setValueTemplates:
          images.ingest: "{{.IMAGE_FULLY_QUALIFIED_dayclose_ingest}}"
      - name: dayclose
        chartPath: charts/dayclose
        namespace: dayclose-dev
        createNamespace: true
        wait: true
        valuesFiles: [environments/dev/values.yaml]
        setValueTemplates:
          images.airflow: "{{.IMAGE_FULLY_QUALIFIED_dayclose_airflow}}"
          images.dbtRunner: "{{.IMAGE_FULLY_QUALIFIED_dayclose_dbt_runner}}"
          images.ingest: "{{.IMAGE_FULLY_QUALIFIED_dayclose_ingest}}"

profiles:
  - name: dev
    portForward: [{resourceType: service, resourceName: dayclose-api-server, namespace: dayclose-dev, port: 8080}]
  - name: staging
    patches:
      - {op: remove, path: /deploy/helm/releases/0}
      - {op: replace, path: /deploy/helm/releases/0/namespace, value: dayclose-staging}
      - {op: replace, path: /deploy/helm/releases/0/valuesFiles/0, value: environments/staging/values.yaml}
  - name: prod
    patches:
      - {op: remove, path: /deploy/helm/releases/0}
      - {op: replace, path: /deploy/helm/releases/0/namespace, value: dayclose-prod}
      - {op: replace, path: /deploy/helm/releases/0/valuesFiles/0, value: environments/prod/values.yaml}
