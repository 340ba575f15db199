# Every target sets up what it needs in .venv, from nothing but Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PRETTIER := npx --yes prettier@3.10.3 --print-width 110 \
	"{core,plugins,gates,site/tablehost_site}/**/*.{css,js}" "!**/vendor/**"

.PHONY: run test lint format docs bench picture evidence check-evidence

run: .venv/installed
	$(BIN)/tablehost serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gates
	$(BIN)/gates --selftest
	@if command -v npx >/dev/null; then $(PRETTIER) --check; else echo "No npm: CSS and JS not checked."; fi

format: .venv/installed-dev
	$(BIN)/ruff format .
	@if command -v npx >/dev/null; then $(PRETTIER) --write; else echo "No npm: CSS and JS not formatted."; fi

docs: .venv/installed
	$(BIN)/tablehost docs build $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench.moves $(ARGS)

picture: .venv/installed-dev
	$(BIN)/python -m tests.picture

evidence: .venv/installed-dev
	$(BIN)/tablehost evidence

check-evidence: .venv/installed-dev
	$(BIN)/tablehost evidence --check

# A mark is made only after its step succeeds, so a step that was cut short runs again.
.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Tablehost needs Python 3.11 or later. Name one: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/installed: pyproject.toml constraints.txt | .venv/created
	@echo "Installing Tablehost into .venv. The first time takes about a minute."
	@$(INSTALL) -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/created
	@echo "Installing Tablehost and its development tools into .venv."
	@$(INSTALL) -e ".[dev]"
	@touch .venv/installed $@
