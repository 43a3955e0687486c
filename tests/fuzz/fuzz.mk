# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS; FUZZ='mir rule' keeps only those.
# Corpora grow in $(BUILD)/fuzz/corpus, and an input that fails is saved beside them.

FUZZ ?= mir dump log assembly disassembly object rule theme lit
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang-22
FUZZ_CFLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

FUZZ_SEEDS_mir = $(call files_under,samples tests,*.mir)
FUZZ_SEEDS_dump = $(call files_under,samples tests,*.dump)
FUZZ_SEEDS_assembly = $(call files_under,samples tests,*.s) $(call files_under,tests,*.dis)
FUZZ_SEEDS_disassembly = $(wildcard tests/read/data/shipped/*.dis tests/read/data/shipped/*.s)
FUZZ_SEEDS_object = $(BUILD)/seeds/plain.hipfb $(BUILD)/seeds/compressed.hipfb $(wildcard tests/*/data/shipped/*.s)
FUZZ_SEEDS_log = $(call files_under,samples tests,*.log) \
    $(patsubst tests/log/data/%.xz,$(BUILD)/seeds/%,$(wildcard tests/log/data/[abce]*.log.xz))
FUZZ_LENGTH_log = 100000
FUZZ_SEEDS_rule = $(call files_under,src/exec/rules,*.yaml)
FUZZ_SEEDS_theme = $(call files_under,themes,*.yaml)
FUZZ_SEEDS_lit = $(call files_under,tests/lit,*_test.c) $(call files_under,samples tests,*.ll)

.PHONY: fuzz
fuzz: | $(DEPS_FIRST)
	@$(MAKE) --no-print-directory $(addprefix run-fuzzer/,$(FUZZ)) BUILD=$(BUILD)/fuzz \
	    CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)'

.PRECIOUS: $(BUILD)/fuzz-% $(BUILD)/obj/%.o
$(BUILD)/fuzz-%: $(call objects_of,tests/fuzz/%.c tests/fuzz/common.c) $(ENGINE)
	$(call step,LINK,$@) $(LINK) -fsanitize=fuzzer

$(BUILD)/seeds/%.hipfb: tests/read/data/shipped/table.s
	$(call step,GEN,$@) llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj $< -o $@.o
	@clang-offload-bundler-22 --type=o $(if $(filter compressed,$*),--compress) \
	    --targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx900 \
	    --input=/dev/null --input=$@.o --output=$@

$(BUILD)/seeds/%.log: tests/log/data/%.log.xz
	$(call step,GEN,$@) xz -dc $< >$@

run-fuzzer/log: $(FUZZ_SEEDS_log)
run-fuzzer/object: $(FUZZ_SEEDS_object)

run-fuzzer/%: $(BUILD)/fuzz-%
	@mkdir -p $(BUILD)/corpus/$* && cp --parents $(FUZZ_SEEDS_$*) $(BUILD)/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=$(or $(FUZZ_LENGTH_$*),6000) -timeout=20 \
	    -print_final_stats=1 -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$*
