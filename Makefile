PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run demo test lint

run: $(VENV)/has-bot
	$(BIN)/ledgerdemain

demo: $(VENV)/has-demo
	$(BIN)/ledgerdemain demo

test: $(VENV)/has-dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	touch $@
