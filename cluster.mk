CLUSTER := $(BIN)/python -m tests.cluster
CLUSTER_PYTEST := tests/cluster/testcluster exec $(BIN)/pytest tests/cluster -v --durations=10

.PHONY: image-pins demo-cluster test-cluster test-faults

# $(1): the image; $(2): the dependencies of dayclose that it does without; $(3): what it adds.
pin-image = printf '%s\n' py-rattler wheel $(2) | $(COMPILE) pyproject.toml $(3) --excludes /dev/stdin \
	-c requirements/dev.txt -o images/$(1)/requirements.txt

image-pins: $(BIN)/uv
	$(call pin-image,ingest,dbt-core dbt-postgres)
	$(call pin-image,dbt-runner,paramiko pyarrow s3fs)
	$(call pin-image,airflow,dbt-core dbt-postgres paramiko pyarrow s3fs,--group airflow)

demo-cluster: .venv/.dev
	$(CLUSTER) demo $(if $(KUBE_CONTEXT),--context '$(KUBE_CONTEXT)')

test-cluster: .venv/.dev
	$(CLUSTER) deploy --fresh
	$(CLUSTER_PYTEST) -m 'not thorough'
	tests/cluster/testcluster down

test-faults: .venv/.dev
	$(CLUSTER) deploy --fresh --next-release
	$(CLUSTER_PYTEST) -rP -k 'test_faults or test_gitops'
	tests/cluster/testcluster down
