# Tests every change. On main, it also bakes and pushes the three images, and pins them in dev.
# Set the variable REGISTRY (a host and a path), and the secrets REGISTRY_USER and REGISTRY_PASSWORD.
name: release

on:
  pull_request:
  push:
    branches: [main]
    paths-ignore: [environments/*/images.yaml]

permissions:
  contents: read

concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - run: make test

  images:
    if: github.event_name == 'push' && vars.REGISTRY != ''
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - uses: actions/checkout@v4
      - name: Log in to the registry
        env:
          USERNAME: ${{ secrets.REGISTRY_USER }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: docker login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
      - name: Bake and push
        run: |
          printf '# CI pinned these from %s.\nimages:\n' "$GITHUB_SHA" >"$RUNNER_TEMP/images.yaml"
          for pair in dbtRunner=dbt-runner ingest=ingest airflow=airflow; do
            image=$REGISTRY/dayclose-${pair#*=}:$GITHUB_SHA
            docker build --tag "$image" --file "images/${pair#*=}/Dockerfile" --build-arg "COMMIT=$GITHUB_SHA" \
              --build-arg "DBT_RUNNER=$REGISTRY/dayclose-dbt-runner:$GITHUB_SHA" .
            docker push "$image"
            pinned=$(docker inspect --format '{{index .RepoDigests 0}}' "$image")
            echo "  ${pair%=*}: $pinned" >>"$RUNNER_TEMP/images.yaml"
          done
      - name: Pin them in dev
        run: |
          git pull --ff-only
          cp "$RUNNER_TEMP/images.yaml" environments/dev/images.yaml
          git -c user.name=dayclose -c user.email=ci@dayclose.invalid \
            commit --message "Pin the images of ${GITHUB_SHA::12} in dev" environments/dev/images.yaml
          git push
