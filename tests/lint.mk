# `make lint` runs every linter; `make format` rewrites the sources in the project's style.
# LINTED='file...' narrows either to some C files.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
# How far the path analysis follows each function. Its own default, 225000, takes many times as long.
ANALYSER_NODES ?= 20000

# What a generator writes is left as it is.
LINTED := $(foreach pattern,*.c *.h *.cpp,$(call files_under,src views tests,$(pattern)))
LINTED := $(filter-out $(shell find src tests -path '*generated*' -o -path '*/data/*'),$(LINTED))
PYTHON_SOURCES := $(call files_under,src views grammars samples tests man docs,*.py)
SHELL_SOURCES := $(call files_under,src views grammars samples tests man docs,*.sh) .ci/run
BLACK = black --quiet --line-length=100

TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(LINTED)))
LINTERS := lint-format lint-layers lint-python lint-shell lint-script lint-man $(TIDY_TARGETS)

.PHONY: lint format $(LINTERS)
lint: $(LINTERS)
$(LINTERS): | $(DEPS_FIRST)

format:
	@$(CLANG_FORMAT) -i $(LINTED) $(PAGE_SCRIPTS)
	$(BLACK) $(PYTHON_SOURCES)

lint-format:
	@$(CLANG_FORMAT) --dry-run -Werror $(LINTED)

# The engine knows nothing of the terminal, the panes or the commands.
lint-layers:
	@! grep -rnE --exclude-dir=cli '#include (<.*curses.*>|"(views|cli)/.*")' src

lint-python:
	$(BLACK) --check --diff $(PYTHON_SOURCES)
	flake8 $(PYTHON_SOURCES)
	mypy --strict --cache-dir=$(BUILD)/mypy $(PYTHON_SOURCES)

lint-shell:
	shellcheck $(SHELL_SOURCES)

# The page runs its scripts as one, so eslint is given them as one. Only Debian's own Node looks
# for Debian's modules without being told.
lint-script:
	@$(CLANG_FORMAT) --dry-run -Werror $(PAGE_SCRIPTS)
	cat $(PAGE_SCRIPTS) | NODE_PATH=/usr/share/nodejs eslint --format=unix --stdin \
	    --stdin-filename=views/html/page/all.js
	tsc --project views/html/page

lint-man:
	@! groff -man -t -ww -z man/regscope.1 2>&1 | grep .

$(TIDY_TARGETS): tidy/%.c: $(BUILD)/tidy/%.passed

# A file is checked again only when its object is rebuilt, which follows its headers.
$(TIDY_TARGETS:tidy/%.c=$(BUILD)/tidy/%.passed): $(BUILD)/tidy/%.passed: $(BUILD)/obj/%.o .clang-tidy
	$(call step,TIDY,$*.c) $(CLANG_TIDY) --quiet $*.c -- $(LANGUAGE) -Wall -Wextra \
	    -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES)
	@touch $@
