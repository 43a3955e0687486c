# The parts of `make bench` that run no llc beside regscope. docs/performance.md has the method.

REDRAW_FILES ?= $(BUILD)/oracle/large/*.mir

.PHONY: bench-explorer bench-functions bench-logs
bench-explorer: $(BUILD)/redraw $(if $(filter $(BUILD)/oracle/%,$(REDRAW_FILES)),$(BUILD)/oracle/large)
	@$(BUILD)/redraw $(REDRAW_FILES)

bench-functions: $(PROGRAM)
	@python3 -B tests/bench/functions.py $(PROGRAM)

LOGS ?= tests/log/data/gen-009.llc21.log.xz
bench-logs: $(PROGRAM) $(BUILD)/redraw
	@python3 -B tests/bench/logs.py $(PROGRAM) $(LOGS)
	@$(BUILD)/redraw $(LOGS)

bench: bench-explorer bench-functions bench-logs

$(BUILD)/redraw: $(call objects_of,tests/bench/redraw.c) $(ENGINE)
	$(call step,LINK,$@) $(LINK)
