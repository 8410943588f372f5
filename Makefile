# Each target makes its own virtual environment, from nothing but Python.
PYTHON ?= python3

.PHONY: demo test lint docs clean

demo: .venv-demo/installed
	.venv-demo/bin/trickrules demo

test: .venv-test/installed
	.venv-test/bin/pytest --numprocesses=auto --dist=worksteal

lint: .venv-lint/installed
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy --strict src
	.venv-lint/bin/lint-imports

docs: .venv-docs/installed
	NO_MKDOCS_2_WARNING=1 .venv-docs/bin/mkdocs build --strict

clean:
	rm -rf .venv-demo .venv-test .venv-lint .venv-docs site

# Every environment but the demo's takes the extra of its own name.
.venv-%/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-$*
	.venv-$*/bin/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter demo,$*),,[$*])"
	touch $@
