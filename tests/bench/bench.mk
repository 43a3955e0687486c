# The parts of `make bench` that run no llc beside regscope. docs/performance.md has the method.

REDRAW_FILES ?= $(BUILD)/oracle/large/*.mir

.PHONY: bench-explorer bench-functions
bench-explorer: $(BUILD)/redraw $(if $(filter $(BUILD)/oracle/%,$(REDRAW_FILES)),$(BUILD)/oracle/large)
	@$(BUILD)/redraw $(REDRAW_FILES)

bench-functions: $(PROGRAM)
	@python3 -B tests/bench/functions.py $(PROGRAM)

bench: bench-explorer bench-functions

$(BUILD)/redraw: $(call objects_of,tests/bench/redraw.c) $(ENGINE)
	$(call step,LINK,$@) $(LINK)
