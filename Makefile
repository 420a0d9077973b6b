# Everything is installed into .venv, and the demo into .demo. Only the tests on sandbox hosts need root.
PYTHON ?= python3
# More workers than two cores, since the tests also wait: for logins, downloads and each other's locks.
WORKERS ?= -n 3 --dist loadgroup --no-loadscope-reorder
export PATH := $(CURDIR)/.venv/bin:$(PATH):$(CURDIR)/.venv/tools/bin
# Containers often set this, and each `provision` that a test starts would then compile all of its source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test test-hosts test-long test-advice chaos bench lint docs torch-table record-ansible

install: .venv/installed

demo: .venv/installed
	.venv/bin/python scripts/demo.py

test: .venv/installed-dev
	.venv/bin/pytest $(WORKERS) -m "not hosts and not long"

test-hosts: .venv/installed-dev
	.venv/bin/pytest $(WORKERS) -m "hosts and not long and not advice"

test-long: .venv/installed-dev
	.venv/bin/pytest $(WORKERS) -m long

test-advice: .venv/installed-dev
	.venv/bin/pytest -n 2 --dist worksteal tests/advice/test_fixes.py tests/advice/test_fixes_on_a_gpu.py
	.venv/bin/pytest tests/advice/test_fixes_as_root.py

chaos: .venv/installed-dev
	CHAOS_FAULTS=200 .venv/bin/pytest -n 2 -v tests/hosts/test_chaos.py
	CHAOS_SWITCHES=56 .venv/bin/pytest -n 2 -v tests/hosts/test_chaos_generations.py
	KILL_EVERYWHERE=1 .venv/bin/pytest -v tests/tasks/test_git_killed.py tests/tasks/test_pip_killed.py

bench: .venv/installed-dev
	PYTHONPATH=scripts .venv/bin/python -m bench $(ROWS)

lint: .venv/installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

torch-table: .venv/installed
	.venv/bin/python scripts/torch_table.py

docs: .venv/installed
	.venv/bin/python scripts/reference.py

record-ansible: .venv/installed-dev
	.venv/bin/python tests/like_ansible/record.py

.venv/installed: pyproject.toml
	$(PYTHON) scripts/bootstrap.py
	@touch $@

.venv/installed-dev: pyproject.toml
	$(PYTHON) scripts/bootstrap.py dev
	@touch $@ .venv/installed
