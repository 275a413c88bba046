PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-all lint benchmark

demo: .venv/installed
	$(BIN)/blicket learn corpora/playroom.jsonl --out .venv/playroom.model
	$(BIN)/blicket lexicon .venv/playroom.model --min-weight 5
	$(BIN)/blicket parse .venv/playroom.model "what can the dog chase"

test test-all: .venv/installed-dev
	$(BIN)/python -m compileall -q python  # Hundreds of tests start the command.
	$(BIN)/pytest -q -n 2 $(if $(filter test,$@),-m "not slow")

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/installed-dev
	for script in tests/benchmarks/bench_*.py; do $(BIN)/python $$script || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
