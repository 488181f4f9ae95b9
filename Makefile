PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
READY_DEV := .venv/ready-dev
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test lint types translations

run: $(READY)
	$(BIN)/dplus fight gunslinger --against "2 bandit" --universe western

test: lint types
	$(BIN)/pytest --numprocesses auto

lint: $(READY_DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

# mypy finds a package by its folder's name, hence the link.
types: $(READY_DEV)
	mkdir -p .mypy_path && ln -sfn ../engine .mypy_path/dplus
	$(BIN)/mypy --package dplus --package plugins --package universes --package tools

translations: $(READY_DEV)
	$(BIN)/python -m tools.translations

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(READY): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[pdf]"
	touch $@

$(READY_DEV): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[pdf,dev]"
	touch $@ $(READY)
