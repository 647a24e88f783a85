PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test benchmark

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# Other people's tools that read our exports. Their pins fight ours and each other's, so all are named, and none resolved.
.venv/peers/installed: tests/peers.txt | .venv/installed
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/python -m pip install --quiet --no-deps --requirement tests/peers.txt
	touch $@

demo: setup
	$(BIN)/kg demo

test: setup .venv/peers/installed
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

benchmark: setup
	$(BIN)/python -m benchmarks.build
