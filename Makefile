# Everything is set up in .venv; the machine needs only Python 3.11+, Rust and make.

PYTHON ?= python3
PROFILE ?= release
BIN := .venv/bin
DEMO_LOG := target/demo.jsonl

# The backend that pyproject.toml names is maturin's, with one addition.
export MATURIN_NO_MISSING_BUILD_BACKEND_WARNING := 1

.PHONY: build ai-link demo rust-tests test lint lint-rust lint-python lint-js format types bench clean

build: ai-link .venv/build-group
	VIRTUAL_ENV="$(CURDIR)/.venv" $(BIN)/maturin develop --quiet --profile $(PROFILE)

# A clone without symbolic links has a text file in the link's place.
ai-link:
	@test -d python/springtide/ai || ln -sf ../../ai python/springtide/ai

demo: build
	@mkdir -p target && rm -f $(DEMO_LOG)
	$(BIN)/springtide play new-bedford mcts:sims=5000 mcts:sims=5000 mcts:sims=5000 --log $(DEMO_LOG)
	@printf '\nThe same game, replayed from the events in %s:\n' $(DEMO_LOG)
	@$(BIN)/springtide replay $(DEMO_LOG) | tail -n 2
	@$(BIN)/springtide verify $(DEMO_LOG)

rust-tests:
	cargo test --quiet --tests --no-run

# Without Chromium the browser tests are left out, and the summary says so.
test: build .venv/test-group
	cargo test --quiet --tests
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal

lint: lint-rust lint-python lint-js

# Biome is on conda-forge. biome.json lists the files that it leaves alone.
lint-js: .venv/biome/bin/biome
	$< ci --error-on-warnings --colors=off

.venv/biome/bin/biome: | .venv/ready
	micromamba create --yes --quiet --prefix "$(CURDIR)/.venv/biome" --channel conda-forge "biome>=2.4,<2.5"

lint-rust: ai-link
	cargo fmt --check
	PYO3_PYTHON=$(PYTHON) cargo clippy --quiet --all-targets --all-features -- -D warnings

lint-python: build .venv/test-group .venv/lint-group
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml springtide._core

format: .venv/lint-group
	cargo fmt
	$(BIN)/ruff format

# Writes each game's nouns.py, agenda.py, events.py and view.py from its Rust types.
types:
	SPRINGTIDE_WRITE_TYPES=1 cargo test --quiet --lib python_types

bench: build .venv/test-group .venv/bench-group
	$(BIN)/pytest benches $(BENCH_FLAGS)

clean:
	rm -rf .venv target python/springtide/_core.*so

# pip installs dependency groups from version 25.1.
.venv/ready:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	@touch $@

.venv/%-group: pyproject.toml | .venv/ready
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
