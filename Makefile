# `make` builds build/regscope. docs/development.md describes the other targets.

VERSION := 0.1.0

BUILD ?= build
CFLAGS ?= -O2 -g
DEMO ?= samples/divergent-spill.mir
PKG_CONFIG ?= pkg-config
LIBRARIES := ncursesw yaml-0.1 tree-sitter jansson libcmark libarchive

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all demo clean FORCE

files_under = $(sort $(shell find $(wildcard $(1)) -type f -name '$(2)'))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# Writes the words $(1) to the target only if they changed, so that removing a file rebuilds too.
remember = @mkdir -p $(@D); printf '%s\n' $(1) | cmp -s - $@ || printf '%s\n' $(1) >$@
# Shows one short line for a command. V=1 shows the command itself.
step = $(if $(V),,@printf '%-5s %s\n' $(1) $(2);) mkdir -p $(@D);

# An order-only prerequisite that keeps `make -j deps test` from compiling too early.
DEPS_FIRST := $(filter deps,$(MAKECMDGOALS))

# Asked once, on first use, because `make deps demo` installs the libraries after this is read.
ask_once = $(eval $(1) := $(shell $(PKG_CONFIG) $(2) $(LIBRARIES)))$($(1))
LIBRARY_CFLAGS = $(call ask_once,LIBRARY_CFLAGS,--cflags)
LIBRARY_LIBS = $(call ask_once,LIBRARY_LIBS,--libs)

# Spill weights must round as LLVM's do, so multiplications and additions are never fused.
LANGUAGE = -std=c11 -D_GNU_SOURCE -ffp-contract=off -pthread -Isrc -I. \
           -DREGSCOPE_VERSION='"$(VERSION)"' $(LIBRARY_CFLAGS)
WARNINGS = -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $(filter %.o %.a,$^) $(LIBRARY_LIBS) -lm $(LDLIBS)

PROGRAM := $(BUILD)/regscope
ENGINE := $(BUILD)/libregscope.a
CLI_SOURCES := $(call files_under,src/cli,*.c)
ENGINE_SOURCES := $(filter-out $(CLI_SOURCES),$(call files_under,src views grammars/*/src,*.c))
ENGINE_OBJECTS := $(call objects_of,$(ENGINE_SOURCES)) $(BUILD)/obj/embedded_files.o

# Data files that the program carries; see src/base/embedded.h. A *.mk may add to the list.
EMBEDDED := $(call files_under,themes src,*.yaml) $(call files_under,grammars/*/queries,*.scm) \
            $(wildcard samples/lessons/*)

# Special rules live beside the sources that they concern.
include $(call files_under,src views grammars themes samples tests man docs,*.mk)

all: $(PROGRAM)

demo: $(PROGRAM)
	$(PROGRAM) $(DEMO)

$(PROGRAM): $(call objects_of,$(CLI_SOURCES)) $(ENGINE)
	$(call step,LINK,$@) $(LINK)

$(ENGINE): $(ENGINE_OBJECTS) $(BUILD)/engine.list
	$(call step,AR,$@) rm -f $@; $(AR) qcs $@ $(ENGINE_OBJECTS)

$(BUILD)/obj/%.o: %.c | $(DEPS_FIRST)
	$(call step,CC,$<) $(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/obj/grammars/%.o: WARNINGS = -w

$(BUILD)/obj/embedded_files.o: $(BUILD)/embedded_files.c | $(DEPS_FIRST)
	$(call step,CC,$<) $(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/embedded_files.c: src/base/embed.sh $(EMBEDDED) $(BUILD)/embedded.list
	$(call step,EMBED,$@) sh $< $(sort $(EMBEDDED)) >$@

$(BUILD)/engine.list: FORCE
	$(call remember,$(ENGINE_SOURCES))

$(BUILD)/embedded.list: FORCE
	$(call remember,$(EMBEDDED))

clean:
	rm -rf $(BUILD)

-include $(if $(wildcard $(BUILD)/obj),$(call files_under,$(BUILD)/obj,*.d))
