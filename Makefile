# Each target first gets what it needs: see CONTRIBUTING.md. ARGS goes to the target's last command.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
BOOTSTRAP = $(or $(PYTHON),$(error Overbear needs Python 3.11 or later, and PATH has none)) -m scripts.bootstrap
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --custom-compile-command "make pin"
# A worker takes neighbouring tests, which share fixtures, and helps another when it runs out.
PYTEST := .venv/bin/pytest --numprocesses logical --maxprocesses 8 --dist worksteal

export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: help run quick test check format bench faults pin setup clean
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-7s %s\n", $$1, $$2 }' Makefile

run: ## Serve, and open the GM's page
	@$(BOOTSTRAP) run
	@exec .venv/bin/overbear serve $(ARGS)

quick: ## Run all but the slow tests, in under two minutes
	@$(BOOTSTRAP) test
	$(PYTEST) -m "smoke or not slow" $(ARGS)

test: check ## Run every check and test
	@$(BOOTSTRAP) test
	$(PYTEST) $(ARGS)

check: ## Check the style, the types and the layering
	@$(BOOTSTRAP) check
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports --no-logo
	@if [ -x node_modules/.bin/tsc ]; then echo tsc; node_modules/.bin/tsc; else echo "tsc: skipped"; fi

format: ## Format the Python code and sort its imports
	@$(BOOTSTRAP) check
	.venv/bin/ruff check --fix-only
	.venv/bin/ruff format

bench: ## Measure speed and memory
	@$(BOOTSTRAP) bench
	.venv/bin/pytest --quiet tests/benchmarks/test_benchmarks.py
	.venv/bin/python -m tests.benchmarks $(ARGS)

faults: ## Kill servers and Redis under load, and count what is lost
	@$(BOOTSTRAP) faults
	.venv/bin/python -m tests.faults $(ARGS)

pin: ## Pin the dependencies in pyproject.toml; ARGS=--upgrade moves to new releases
	@uv --version >/dev/null 2>&1 || $(BOOTSTRAP) run
	$(COMPILE) pyproject.toml --output-file requirements/run.txt $(ARGS)
	$(COMPILE) pyproject.toml --group dev --constraints requirements/run.txt --output-file requirements/dev.txt $(ARGS)

setup: ## Get everything, and try again for what could not be had
	@$(BOOTSTRAP) test --retry

clean: ## Remove what these targets fetched into the checkout; stored fights are elsewhere
	rm -rf .venv .tools node_modules dist .mypy_cache .ruff_cache .pytest_cache .hypothesis .import_linter_cache
