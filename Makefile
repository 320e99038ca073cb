PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run demo test lint bench soak gallery docs shapes

run: $(VENV)/has-bot
	$(BIN)/ledgerdemain

demo: $(VENV)/has-demo
	$(BIN)/ledgerdemain demo

# A file stays with one worker, so that its crawl is made once, and the slow tests/bot go first.
test: $(VENV)/has-dev
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-dev
	$(BIN)/python -m benchmarks $(ONLY)

soak: $(VENV)/has-dev
	$(BIN)/python -m tests.soak $(if $(ROUNDS),--rounds $(ROUNDS)) $(if $(SEED),--seed $(SEED))

gallery: $(VENV)/has-dev
	$(BIN)/python -m tests.gallery

docs: $(VENV)/has-bot
	$(BIN)/python -m cogs.reference > docs/commands.md

shapes: $(VENV)/has-bot
	$(BIN)/python -m tests.support.shapes > tests/data/shapes.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	touch $@
