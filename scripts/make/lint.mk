# make lint     every check of the source that needs no build
# make format   rewrites the C files as clang-format wants them

C_FILES = $(sort $(shell find common proto server client tests scripts docs -name '*.[ch]'))
SHELL_FILES = $(shell grep -rlE '^.!/(bin/|usr/bin/env )(ba)?sh' scripts .ci)
PYTHON_SOURCES = $(shell find scripts docs client -name '*.py')

.PHONY: lint format lint-format lint-tidy lint-includes lint-shell lint-python

lint: lint-format lint-includes lint-shell lint-python lint-tidy

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

# TIDY='server/*.c' checks only those. TIDY_NODES is how far the static analyzer follows the paths
# of one function, which sets the time that it takes; the default is clang's own.
TIDY_NODES ?= 225000
TIDY ?= $(filter %.c,$(C_FILES))
lint-tidy:
	@printf '%s\n' $(TIDY) | xargs -P $(JOBS) -I {} clang-tidy --quiet {} -- $(OWN_FLAGS) \
		-Iclient/lib -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES)

lint-includes:
	@scripts/check-includes

lint-shell:
	shellcheck $(SHELL_FILES)

lint-python:
	$(PYTHON) -m flake8 --max-line-length 100 tests scripts docs client
	$(if $(PYTHON_SOURCES),$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES))
