PYTHON ?= python3
BIN := .venv/bin
CORPORA ?= ../shared/corpora
MINIMUMS ?= .venv/minimums
# The reference pages are written with the locked click, which lists arguments differently.
QUICK_TESTS ?= --ignore tests/pages --deselect tests/test_docs.py::test_the_reference_pages_are_current

.PHONY: install demo test lint chromium jars newer-jars benchmarks lock minimums

install: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.lock uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.lock -e .
	touch $@

demo: install
	$(BIN)/graphwords demo

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

chromium: install
	sh tools/get_chromium.sh $(BIN)

jars: install
	$(BIN)/python -c 'from graphwords.db.managed import archive, jars; archive.build(jars.install())' > /dev/null

newer-jars: install
	$(BIN)/python -c 'from tests.newer_neo4j import PINS, install; install(PINS)'

# The downloads mostly wait, so they run beside the linters.
test: install
	$(MAKE) -j4 lint chromium jars newer-jars
	$(BIN)/python -m compileall -q graphwords
	$(BIN)/pytest -n 2 --dist loadgroup --durations 10

benchmarks: install
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.lock --group benchmarks
	for name in weights loads release commands classifier discovery topics topic_speed rising review; do $(BIN)/python -m benchmarks.$$name $(CORPORA) || exit; done

# The lower bounds in pyproject.toml, tried on the tests that need no server. Needs the oldest Python that we support.
minimums: install
	$(BIN)/uv venv --quiet --clear --python 3.11 $(MINIMUMS)
	$(BIN)/uv pip install --quiet --python $(MINIMUMS) --resolution lowest-direct --only-binary :all: \
		--all-extras -r pyproject.toml
	$(BIN)/uv pip install --quiet --python $(MINIMUMS) hypothesis openpyxl pytest -e .
	$(MINIMUMS)/bin/pytest -p tests.serverless $(QUICK_TESTS)

lock: install
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --group test \
		--no-header --no-annotate pyproject.toml -o requirements.lock
