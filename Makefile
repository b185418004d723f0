PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable

.PHONY: run demo test lint tools

run: .venv/installed
	$(BIN)/tablebox run --mock $(ARGS)

demo: .venv/installed
	$(BIN)/tablebox demo $(ARGS)

test:
	@$(MAKE) --no-print-directory --jobs 2 lint tools
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

lint: .venv/installed-test node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	node_modules/.bin/eslint --max-warnings 0 .
	$(BIN)/mypy
	$(BIN)/lint-imports

tools:
	@scripts/need chromium-headless-shell:chromium-headless-shell WebKitWebDriver:webkit2gtk-driver \
		Xvfb:xvfb xauth:xauth pdftoppm:poppler-utils git:git shellcheck:shellcheck

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablebox needs Python 3.11 or later: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/need :python3-venv
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/installed-test: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[test]'
	@touch $@ .venv/installed

# With no lock file, which would hold a registry's addresses: package.json pins the versions.
node_modules/installed: package.json
	@scripts/need node:nodejs npm:npm
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

-include make/*.mk
