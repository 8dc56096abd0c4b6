PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
SERVED := server client people console decisions monitoring practice
TRIED := trials measuring manual
SLOW := $(SERVED) $(TRIED) browser cluster deploy install model
# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo readiness fairness cluster test test-server test-trials test-browser test-cluster test-deploy test-install test-model lint lock

demo: .venv/.runtime
	@$(BIN)/python examples/demo/generate.py --count 10000 --out build/demo/chats.jsonl.gz
	@VEEDOR_HOME="$${VEEDOR_HOME:-build/demo/home}" $(BIN)/veedor audit build/demo/chats.jsonl.gz \
		--rubric examples/demo/rubric.yaml --client "Banco Ficticio" --declared-total 10000 \
		--out build/demo/dossier $(ARGS)

# A trial of one of the example agents, served over HTTP. AGENT=name picks another.
# The address is part of what names an agent in a series, so the port is fixed. PORT=n picks another.
TRIAL = VEEDOR_HOME="$${VEEDOR_HOME:-build/$@/home}" $(BIN)/python examples/serve_agents.py \
	examples/$@/agents.py --port $(PORT) -- \
	$(BIN)/veedor $@ run --target-url {url} --out build/$@/report

readiness: PORT = 8711
readiness: .venv/.runtime
	@$(TRIAL) examples/readiness/suite.yaml --target-model $(or $(AGENT),careful) $(ARGS)

fairness: PORT = 8712
fairness: .venv/.runtime
	@$(TRIAL) examples/fairness/plan.yaml --target-model $(or $(AGENT),even) $(ARGS)

# Kafka, MongoDB and the services, on loopback. Needs Docker, or else Java, Maven and micromamba.
cluster: .venv/.dev
	@$(BIN)/python -m deploy.local.cluster $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest -q -n auto --dist loadfile $(SLOW:%=--ignore tests/%) $(ARGS)

test-server: .venv/.dev
	$(BIN)/python -m pytest -q -n auto --dist loadfile $(SERVED:%=tests/%) $(ARGS)

test-trials: .venv/.dev
	$(BIN)/python -m pytest -q -n auto --dist loadfile $(TRIED:%=tests/%) $(ARGS)

# Needs what `cluster` does, and Go to build Jaeger.
test-cluster: .venv/.dev
	$(BIN)/python -m pytest -q tests/cluster $(ARGS)

# Needs micromamba, and Hugging Face for the model.
test-model: .venv/.dev
	$(BIN)/python -m pytest -q tests/model $(ARGS)

# Needs micromamba.
test-deploy: .venv/.dev
	$(BIN)/python -m pytest -q tests/deploy $(ARGS)

# Needs Chromium, on PATH or in VEEDOR_TEST_CHROMIUM.
test-browser: .venv/.dev
	$(BIN)/python -m pytest -q tests/browser $(ARGS)

# Needs git and a package index. It tests the last commit, not the working tree.
test-install: .venv/.dev
	$(BIN)/python -m pytest -q tests/install $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. The lock files name versions only, so any package index serves them.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev pyproject.toml -o requirements-dev.lock
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		-c requirements-dev.lock pyproject.toml -o requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Veedor needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.lock pyproject.toml | $(BIN)/python
	$(PIP) -r requirements.lock
	$(PIP) --no-deps -e .
	@touch $@

.venv/.dev: requirements-dev.lock .venv/.runtime
	$(PIP) -r requirements-dev.lock
	@touch $@
