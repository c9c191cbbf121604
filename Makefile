PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tests start hundreds of interpreters, which are much slower without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint bench test-lowest test-model venv-version

# Exits with a message unless the Python $(1) is new enough. $(2) is the fix.
check_python = $(1) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"pytest-nlsense needs Python 3.11 or later, but $(1) is %d.%d. $(2)" % sys.version_info[:2])'
check_chosen_python = $(call check_python,$(PYTHON),Add PYTHON=python3.12 or the like to the make command.)

demo: $(VENV)/.runs
	@$(BIN)/python examples/demo.py

test: $(VENV)/.develops
	$(BIN)/pytest -n auto --dist worksteal tests -m "not slow"

test-slow: $(VENV)/.develops
	$(BIN)/pytest -n auto --dist worksteal tests -m slow
	$(BIN)/pytest -n auto --dist worksteal tasks

lint: $(VENV)/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.develops
	$(BIN)/python benchmarks/run.py

# The tests on the oldest release of each dependency that pyproject.toml allows.
test-lowest:
	@$(check_chosen_python)
	$(PYTHON) -m venv .venv-lowest
	$(PYTHON) tools/lowest_versions.py > .venv-lowest/lowest.txt
	.venv-lowest/bin/pip install -q -c .venv-lowest/lowest.txt -e ".[dev]"
	.venv-lowest/bin/pytest -n auto --dist worksteal

# Downloads PyTorch and three small models, so it has an environment of its own.
test-model:
	@$(check_chosen_python)
	$(PYTHON) -m venv .venv-model
	.venv-model/bin/pip install -q -e ".[model-test]"
	.venv-model/bin/pytest tests_model -s

$(BIN)/pip:
	@$(check_chosen_python)
	$(PYTHON) -m venv $(VENV)

venv-version: $(BIN)/pip
	@$(call check_python,$(BIN)/python,Remove $(VENV) and run make again.)

$(VENV)/.runs: pyproject.toml | venv-version
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.develops: pyproject.toml | venv-version
	$(BIN)/pip install -q -e ".[dev]"
	@touch $@ $(VENV)/.runs
