# `make serve` and `make test` set up all that they need, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
CPP_FILES := $(shell find solvers/kernel layouts/native -name '*.[ch]pp')
# An editable install lists the package's files, so a new file needs another install.
FILES := build/files-$(firstword $(shell \
	find winnable layouts solvers worker api -type f -not -name '*.pyc' | sort | cksum))
PROJECT := $(INSTALL) --no-build-isolation -C build-dir=build/kernel $(BUILD_FLAGS) -e
WITH_TOOLS := PATH="$(CURDIR)/$(BIN):$$PATH"
# The tests run schemathesis as a command. Its plugin would only cost each process two seconds.
PYTEST := $(BIN)/pytest -p no:schemathesis
runtime = $$($(CXX) -print-file-name=$(1).so)
# GCC 12's ThreadSanitizer may not start where addresses are randomised over more than 28 bits.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

.PHONY: install serve test test-rest lint sanitize sanitized-modules docs bench

install: .venv/.installed

serve: .venv/.installed
	$(BIN)/winnable serve $(ARGS)

test: .venv/.with-test $(if $(shell command -v npm),node_modules)
	$(PYTEST) -n 3 --dist loadgroup -m "not thorough" $(ARGS)

test-rest: .venv/.with-test node_modules docs/typescript/node_modules
	$(PYTEST) -n 4 --dist loadgroup -m thorough $(ARGS)

lint: .venv/.with-lint build/types/winnable node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/clang-format --dry-run --Werror $(CPP_FILES)
	node_modules/.bin/biome ci --colors=off
	node_modules/.bin/tsc
	cd build/types && MYPYPATH=. ../../$(BIN)/mypy --config-file ../../pyproject.toml
	cd build/types && ../../$(BIN)/lint-imports --config ../../pyproject.toml --no-cache

# The tests of the C++ with ASan and UBSan, and the threaded search with ThreadSanitizer.
# Python itself leaks, and is not instrumented. Without --capture=sys, pytest would swallow a
# sanitizer's report. Recording a long stack for each allocation would slow the tests.
sanitize: .venv/.with-test sanitized-modules
	LD_PRELOAD="$(call runtime,libasan) $(call runtime,libstdc++)" \
		ASAN_OPTIONS=detect_leaks=0:malloc_context_size=4 \
		$(PYTEST) --capture=sys -n auto -m "not thorough" tests/solvers/kernel tests/layouts/native \
		--kernel build/sanitized/asan_kernel*.so --native build/sanitized/asan_native*.so
	$(FIXED_ADDRESSES) env LD_PRELOAD="$(call runtime,libtsan)" TSAN_OPTIONS=halt_on_error=1 \
		$(PYTEST) --capture=sys tests/solvers/kernel/test_threads.py \
		--kernel build/sanitized/tsan_kernel*.so

sanitized-modules: .venv/.tools
	$(WITH_TOOLS) cmake -S . -B build/sanitized -G Ninja --log-level=WARNING \
		-DPython_EXECUTABLE=$(CURDIR)/$(BIN)/python -DWINNABLE_SANITIZE=ON \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=
	$(WITH_TOOLS) cmake --build build/sanitized

# Measures one of the manual's tables. docs/benchmarks.md names them.
bench: .venv/.with-bench
	@$(BIN)/python -m bench $(TABLE) $(if $(PEER),--peer "$(PEER)") $(ARGS)

# Rewrites the pages that are made from the code.
docs: .venv/.installed
	$(BIN)/python docs/game_pages.py

.venv/.tools: constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Install Python 3.11 or later, or name one: make PYTHON=python3.12"; exit 1; }
	@echo '#include <bit>' | $(CXX) -std=c++20 -x c++ -fsyntax-only - 2>/dev/null || \
		{ echo "Install a C++20 compiler: 'apt install g++', or 'xcode-select --install'"; exit 1; }
	@$(PYTHON) -c 'import os, sysconfig as s; os.stat(s.get_path("include") + "/Python.h")' \
		2>/dev/null || { echo "Install Python's headers: 'apt install python3-dev'"; exit 1; }
	@$(PYTHON) -m venv .venv || { echo "Install Python's venv: 'apt install python3-venv'"; exit 1; }
	@$(INSTALL) --upgrade pip
	@$(INSTALL) scikit-build-core nanobind cmake ninja
	@touch $@

.venv/.installed: .venv/.tools pyproject.toml CMakeLists.txt $(CPP_FILES) $(FILES)
	@echo "Installing winnable and compiling its kernel. The first time takes a minute or two."
	@$(WITH_TOOLS) $(PROJECT) .
	@touch $@

.venv/.with-%: .venv/.tools pyproject.toml | .venv/.installed
	@$(WITH_TOOLS) $(PROJECT) '.[$*]'
	@touch $@

# Tools that check the web page, which itself needs none, and those of the typed client.
node_modules docs/typescript/node_modules: %node_modules: %package.json
	@cd ./$* && npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(FILES):
	@mkdir -p build && rm -f build/files-* && touch $@

# The checkers do not follow the wheel's map of folders, so they read a tree of links.
build/types/winnable: $(FILES)
	rm -rf $@ && mkdir -p $@
	cp -rs $(CURDIR)/winnable/. $(addprefix $(CURDIR)/,layouts solvers worker api) $@
