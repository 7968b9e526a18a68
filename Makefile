PYTHON ?= python3
BIN := .venv/bin
TOO_OLD := import sys; sys.version_info >= (3, 11) or sys.exit("Ninefold needs Python 3.11 or newer, and this is %d.%d. Name a newer one, as in: make run PYTHON=python3.12" % sys.version_info[:2])

.PHONY: run test lint

run: .venv/.runs
	@exec $(BIN)/ninefold $(ARGS)

test: .venv/.tests
	$(BIN)/pytest $(ARGS)

lint: .venv/.tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.runs: requirements.txt pyproject.toml
	@$(PYTHON) -c '$(TOO_OLD)'
	@echo "Installing into .venv ..."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet -r requirements.txt --editable .
	@touch $@

.venv/.tests: .venv/.runs requirements-dev.txt
	@$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@
