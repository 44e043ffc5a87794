PYTHON ?= python3
BIN := .venv/bin
UV := UV_NATIVE_TLS=1 $(BIN)/uv
INSTALL := $(UV) pip install --quiet --python $(BIN)/python --compile-bytecode
COMPILE := $(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: setup demo lint test test-adoption bench pins

setup: .venv/.cli

demo: setup
	$(BIN)/dayclose demo

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/pytest -n 2 --dist worksteal

test-adoption: .venv/.dev
	$(CLUSTER) deploy --fresh
	$(BIN)/python -m tests.cluster.adoption
	tests/cluster/testcluster down

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(PARTS)

pins: $(BIN)/uv
	$(COMPILE) pyproject.toml --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/cli.txt
	$(MAKE) image-pins

include cluster.mk

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv==0.14.0

.venv/.cli: requirements/cli.txt | $(BIN)/uv
	$(INSTALL) -r $< -e .
	@touch $@

.venv/.dev: requirements/dev.txt .venv/.cli
	$(INSTALL) -r $<
	@touch $@
