# `make bench-explorer` times the explorer's redraws on the large inputs. `make bench` includes it.

REDRAW_FILES ?= $(BUILD)/oracle/large/*.mir

.PHONY: bench-explorer
bench-explorer: $(BUILD)/redraw $(if $(filter $(BUILD)/oracle/%,$(REDRAW_FILES)),$(BUILD)/oracle/large)
	@$(BUILD)/redraw $(REDRAW_FILES)

bench: bench-explorer

$(BUILD)/redraw: $(call objects_of,tests/bench/redraw.c) $(ENGINE)
	$(call step,LINK,$@) $(LINK)
