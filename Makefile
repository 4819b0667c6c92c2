# Needs Python 3.11 or later. Name another interpreter with PYTHON=…
PYTHON ?= python3
BIN := .venv/bin
# Holds just what the Dockerfile installs.
IMAGE := .venv/image
# The releases of Airflow whose constraints are in tests/managed/constraints.
AIRFLOW ?= 3.2.1 3.3.1
# These crawl many times, start commands and clusters, or wait for delays. `make test-quick` runs them only by name.
SLOW_TESTS := end_to_end cli local store/migrations store/state/test_text_loss.py load/test_moves.py \
	fetch/http/test_politeness.py fetch/login/test_renewal.py project/test_backup.py

# The URL reaches the script through the environment, unexpanded, so neither make nor the shell reads it.
override URL := $(value URL)
export URL
MAKEOVERRIDES :=

# uv installs, with the certificates and the mirror that pip would use.
export UV_SYSTEM_CERTS ?= true
MIRROR := $${PIP_INDEX_URL:-$$($(BIN)/python -m pip config get global.index-url 2>/dev/null)}
UV := UV_DEFAULT_INDEX="$${UV_DEFAULT_INDEX:-$(MIRROR)}" $(BIN)/uv --quiet
INSTALL := $(UV) pip install --python $(BIN)/python --compile-bytecode
# uv leaves out an editable package, which every process would compile anew where PYTHONDONTWRITEBYTECODE is set.
COMPILE_SOURCE := $(BIN)/python -m compileall -q include
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements" pyproject.toml

.PHONY: help run bench bench-search bench-hybrid test test-quick test-cluster test-managed lint format docs requirements
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

run: .venv/installed ## Crawl and search the demo site, or yours with URL=https://…
	@$(BIN)/python scripts/system_packages.py libmagic postgresql
	@$(BIN)/python demo/tour.py $${URL:+-- "$$URL"}

test: .venv/installed-dev ## Run the tests on every core, or some with TESTS=tests/fetch
	@$(BIN)/python scripts/system_packages.py libmagic postgresql chromium tesseract
	@$(BIN)/python scripts/prepare_embeddings.py
	@$(BIN)/python scripts/prepare_stores.py
	$(BIN)/pytest --numprocesses=auto $(TESTS)

test-quick: .venv/installed-dev ## Run the quick tests, which need no Airflow, browser, OCR, model or object store
	@$(BIN)/python scripts/system_packages.py libmagic postgresql
	$(BIN)/pytest --numprocesses=auto --quick $(or $(TESTS),$(addprefix --ignore=tests/,$(SLOW_TESTS)))

bench: .venv/installed ## Measure crawling beside Scrapy, or a part with ONLY=manuals, text, latency, render, ocr, profile, workers, markdown or million
	@$(INSTALL) --constraints requirements.txt --editable ".[bench]"
	@$(BIN)/python scripts/system_packages.py chromium tesseract
	$(BIN)/python -m benchmarks.crawl $(if $(ONLY),--only $(ONLY)) $(if $(SIZES),--sizes $(SIZES)) $(if $(FOLDER),--folder "$(FOLDER)")

bench-search: .venv/installed ## Measure search at 10,000 and 100,000 documents
	$(BIN)/python -m benchmarks.search

bench-hybrid: .venv/installed-dev ## Measure embedding, and hybrid search at 100,000 passages
	$(BIN)/python -m benchmarks.hybrid

test-cluster: .venv/installed-dev $(IMAGE)/installed ## Run the compose file's services as processes; needs redis-server and nginx
	@$(BIN)/python scripts/system_packages.py libmagic postgresql
	@for program in redis-server nginx curl; do \
		command -v $$program >/dev/null || { echo "install $$program first, and put it on PATH" >&2; exit 2; }; done
	@$(UV) pip install --python $(IMAGE)/bin/python --no-index --no-build-isolation --reinstall-package sitedex ".[image]"
	$(BIN)/pytest --capture=no $(or $(TESTS),tests/cluster)

test-managed: $(addprefix test-managed-,$(AIRFLOW)) ## Install and run under Airflow's official constraints; AIRFLOW=3.2.1 for one

test-managed-%: $(BIN)/uv
	@$(UV) venv --allow-existing --python $(PYTHON) .venv/airflow-$*
	@$(UV) pip install --python .venv/airflow-$*/bin/python --compile-bytecode --reinstall-package sitedex \
		--constraints $(or $(CONSTRAINTS),tests/managed/constraints/$*.txt) \
		"apache-airflow==$*" ".[image]" hypothesis pytest pytest-xdist trustme
	@.venv/airflow-$*/bin/python scripts/system_packages.py libmagic postgresql
	.venv/airflow-$*/bin/pytest $(or $(TESTS),tests/managed tests/fetch/http/test_transport.py)

lint: .venv/installed-dev ## Check style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo --no-cache

format: .venv/installed-dev ## Format the code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: .venv/installed ## Write docs/commands.md from the command line's help
	$(BIN)/python scripts/commands_page.py > docs/commands.md

requirements: $(BIN)/uv ## Pin the dependencies of pyproject.toml; UPGRADE=1 also moves existing pins
	$(COMPILE) $(if $(UPGRADE),--upgrade) --output-file requirements.txt
	$(COMPILE) $(if $(UPGRADE),--upgrade) --output-file requirements-dev.txt --extra dev --constraints requirements.txt
	sed -n 's|^FROM apache/airflow:slim-\([^-]*\)-.*|apache-airflow==\1|p' Dockerfile | \
		$(COMPILE) $(if $(UPGRADE),--upgrade) --output-file requirements-image.txt --extra image --extra serve --constraints -
	echo playwright | $(subst pyproject.toml,-,$(COMPILE)) $(if $(UPGRADE),--upgrade) \
		--output-file requirements-browser.txt --constraints requirements-image.txt

$(BIN)/uv:
	@$(PYTHON) scripts/create_environment.py .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/uv
	@echo "Installing sitedex and Airflow into .venv …" >&2
	@$(INSTALL) --requirements requirements.txt --editable .
	@$(COMPILE_SOURCE)
	@touch $@

.venv/installed-dev: pyproject.toml requirements-dev.txt | $(BIN)/uv
	@echo "Installing sitedex, Airflow and the test tools into .venv …" >&2
	@$(INSTALL) --requirements requirements-dev.txt --editable .
	@$(COMPILE_SOURCE)
	@touch .venv/installed $@

$(IMAGE)/installed: requirements-image.txt | $(BIN)/uv
	@echo "Installing the image's packages into $(IMAGE) …" >&2
	@$(UV) venv --clear --python $(BIN)/python $(IMAGE)
	@$(UV) pip install --python $(IMAGE)/bin/python --compile-bytecode --requirements requirements-image.txt
	@touch $@
