# Each target makes its own virtual environment. `demo`, `test`, `lint` and `docs` need only Python.
PYTHON ?= python3
PORT ?= 8000
# Not `?=`: some shells export HOST, which would put the site on the network unasked.
HOST = 127.0.0.1
TIMES ?= 20

.PHONY: demo test properties lint docs site referee lint-web test-extras clean

demo: .venv-demo/installed
	.venv-demo/bin/trickrules demo

test: .venv-test/installed
	.venv-test/bin/pytest --numprocesses=auto --dist=worksteal

# Every property, unseeded and on TIMES as many examples. A failure prints how to reproduce it.
properties: .venv-test/installed
	PROPERTY_TIMES=$(TIMES) .venv-test/bin/pytest --numprocesses=auto --dist=worksteal -m hypothesis

lint: .venv-lint/installed
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy --strict src
	.venv-lint/bin/lint-imports

docs: .venv-docs/installed
	NO_MKDOCS_2_WARNING=1 .venv-docs/bin/mkdocs build --strict

# The manual with the referee page. From here on, the targets need Node too.
site: export WITH_REFEREE = true
site: docs node_modules/.package-lock.json
	.venv-docs/bin/python web/build.py site/referee

referee: site
	.venv-docs/bin/python web/serve.py site --host $(HOST) --port $(PORT)

lint-web: node_modules/.package-lock.json
	npm run --silent lint

# What `test` skips: all that needs Chromium, Node or Numba. Here a skip is a failure.
test-extras: .venv-extras/installed node_modules/.package-lock.json
	PYTHONPATH=.ci .venv-extras/bin/pytest -p no_skips --numprocesses=2 --dist=loadfile \
		tests/browser tests/apps/test_typescript.py tests/pictures/test_replay_page.py \
		tests/test_site.py tests/test_types.py
	PYTHONPATH=.ci .venv-extras/bin/pytest -p no_skips tests/analysis -k compiled

clean:
	rm -rf .venv-demo .venv-test .venv-lint .venv-docs .venv-extras node_modules site

# An environment takes the extra of its own name, unless this says otherwise.
EXTRAS = [$*]
.venv-demo/installed: EXTRAS =
.venv-extras/installed: EXTRAS = [test,fast,browser]

.venv-%/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-$*
	.venv-$*/bin/pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS)"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@
