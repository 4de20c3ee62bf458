PYTHON ?= python3
BIN := .venv/bin

demo: $(BIN)/judge  ## Set up, and judge a sample
	$(BIN)/judge run submissions/k-means-assignment/accepted/plain_loop.py

test: .venv/test-tools  ## Set up, and run the tests
	$(BIN)/python -m pytest -n auto

quick: .venv/test-tools  ## The tests that take about a minute together
	$(BIN)/python -m pytest -n auto -m 'not slow'

lint: .venv/lint-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/test-tools
	$(BIN)/python benchmarks

$(BIN)/judge: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/%-tools: $(BIN)/judge
	$(BIN)/pip install --quiet --editable '.[test,$*]'
	touch $@

.PHONY: demo test quick lint benchmark
