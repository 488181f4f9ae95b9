PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
READY_DEV := .venv/ready-dev
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run fight test lint types wheel translations

run: $(READY)
	$(BIN)/dplus serve

fight: $(READY)
	$(BIN)/dplus fight gunslinger --against "2 bandits" --universe western

test: lint types wheel
	$(BIN)/pytest --numprocesses auto

wheel: $(READY_DEV)
	$(BIN)/python -m tools.install_check wheel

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
