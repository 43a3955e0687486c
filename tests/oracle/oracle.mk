# `make parity` compares regscope with LLVM 22, and `make bench` races them. `make deps parity`
# installs what they need. docs/parity.md describes the tools in this folder.

LLVM_CONFIG ?= llvm-config-22
REGSCOPE_SHARED ?= ../shared

ORACLE := $(BUILD)/oracle
LLVM_TRACE ?= $(ORACLE)/llvm-trace
CORPUS = python3 -B tests/oracle/corpus.py

SEED ?= 1
PARITY_FILES ?= $(ORACLE)/seed-$(SEED) $(ORACLE)/kernels-$(SEED) $(ORACLE)/tangles-$(SEED) \
                $(wildcard $(REGSCOPE_SHARED)/public/mir)
PARITY_CHECKS ?= intervals pressure decisions code verify check
PARITY_RULES ?= llvm17 pr69924 llvm19 pr109439 pr111496 pr112872 llvm21 llvm22

# Plain `decisions` is the cheapest check and the strictest, so it always has every file. The other
# runs take turns, so that each file still gets some of them.
PARITY_EVERY ?= 1

.PHONY: parity
parity: $(PROGRAM) $(LLVM_TRACE) $(filter $(ORACLE)/%,$(PARITY_FILES))
	@status=0; turn=0; \
	for check in $(PARITY_CHECKS) $(PARITY_RULES:%='decisions --prologue=%'); do \
	    sample="--every=$(PARITY_EVERY) --turn=$$turn"; turn=$$((turn + 1)); \
	    [ "$$check" != decisions ] || sample=; \
	    REGSCOPE=$(PROGRAM) LLVM_TRACE=$(LLVM_TRACE) python3 -B tests/oracle/parity.py \
	        $$check $$sample $(PARITY_FILES) || status=1; \
	done; \
	exit $$status

COMPILES_COUNT ?= 100
COMPILES_LLCS ?= llc-22
IR_CORPUS := $(ORACLE)/ir-$(SEED)-$(COMPILES_COUNT)

.PHONY: parity-compiles
parity-compiles: $(PROGRAM) $(LLVM_TRACE) $(IR_CORPUS)
	@REGSCOPE=$(PROGRAM) LLVM_TRACE=$(LLVM_TRACE) python3 -B tests/oracle/compiles.py \
	    $(COMPILES_LLCS:%=--llc=%) $(IR_CORPUS)

FORMS_FILES ?= $(IR_CORPUS) tests/check/data/cases/verdicts.tsv

.PHONY: forms
forms: $(PROGRAM) $(filter $(ORACLE)/%,$(FORMS_FILES))
	@REGSCOPE=$(PROGRAM) python3 -B tests/oracle/forms.py --flags='$(FORMS_FLAGS)' $(FORMS_FILES)

REDUCE_FILES ?= $(ORACLE)/seed-$(SEED) $(wildcard $(REGSCOPE_SHARED)/large)

.PHONY: reductions
reductions: $(PROGRAM) $(filter $(ORACLE)/%,$(REDUCE_FILES))
	@REGSCOPE=$(PROGRAM) python3 -B tests/oracle/reduce.py --out=$(ORACLE)/reduced \
	    --flags='$(REDUCE_FLAGS)' $(REDUCE_FILES)

$(ORACLE)/llvm-trace.o: tests/oracle/llvm-trace.cpp | $(DEPS_FIRST)
	$(call step,CXX,$<) $(CXX) -O1 $$($(LLVM_CONFIG) --cxxflags) -c $< -o $@

# The linker redirects every LLVM function that has a stand-in.
$(ORACLE)/llvm-trace: $(ORACLE)/llvm-trace.o
	$(call step,LINK,$@) $(CXX) $< -o $@ -Wl,--gc-sections \
	    $$(nm $< | sed -n 's/.* T __wrap_/-Wl,--wrap=/p') \
	    $$($(LLVM_CONFIG) --link-static --ldflags --libs amdgpu mirparser irreader) -lz -lzstd

# What resources.py asks for regscope's side; see docs/target.md.
$(ORACLE)/figures: $(call objects_of,tests/oracle/figures.c) $(ENGINE)
	$(call step,LINK,$@) $(LINK)

# A corpus is renamed into place when whole, so that an interrupted run leaves no short one.
make_corpus = $(call step,GEN,$@) rm -rf $@ $@.new; $(CORPUS) $@.new $(1) && mv $@.new $@

$(ORACLE)/seed-%: tests/oracle/corpus.py | $(DEPS_FIRST)
	$(call make_corpus,--seed $*)

$(IR_CORPUS): tests/oracle/corpus.py | $(DEPS_FIRST)
	$(call make_corpus,--seed $(SEED) --count $(COMPILES_COUNT) --ir)

$(ORACLE)/tangles-%: tests/oracle/tangles.py | $(DEPS_FIRST)
	$(call step,GEN,$@) rm -rf $@ $@.new; python3 -B $< $@.new --seed $* && mv $@.new $@

# Records LLVM's decisions for the inputs that `make test` replays.
.PHONY: replays
replays: $(LLVM_TRACE)
	for input in tests/alloc/replays/*.mir; do \
	    $(LLVM_TRACE) $$(sed -n 's/^# RUN: llc//p' $$input) $$input >$${input%.mir}.decisions || exit; \
	done

SHAPES := block-40000 spill-20000 live-40000
BENCH_SETS ?= $(ORACLE)/libclc $(ORACLE)/medium $(ORACLE)/large $(SHAPES:%=$(ORACLE)/shape-%)
BENCH_RUNS ?= 3

.PHONY: bench
bench: $(PROGRAM) $(filter $(ORACLE)/%,$(BENCH_SETS))
	@REGSCOPE=$(PROGRAM) python3 -B tests/oracle/bench.py --runs=$(BENCH_RUNS) $(BENCH_SETS)

.PHONY: bench-growth
bench-growth: $(PROGRAM)
	@REGSCOPE=$(PROGRAM) python3 -B tests/oracle/growth.py --runs=$(BENCH_RUNS) $(SHAPES)

bench: bench-growth

$(ORACLE)/shape-%: tests/oracle/shapes.py
	$(call step,GEN,$@) rm -rf $@ $@.new; mkdir $@.new; \
	    python3 -B $< $(subst -, ,$*) >$@.new/$*.mir && mv $@.new $@

$(ORACLE)/libclc: tests/oracle/corpus.py | $(DEPS_FIRST)
	$(call make_corpus,--only clc --seed 7 --count 40 --vgprs 24)

$(ORACLE)/medium: tests/oracle/corpus.py | $(DEPS_FIRST)
	$(call make_corpus,--only gen --seed 7 --count 6 --scale 20)

$(ORACLE)/large: tests/oracle/corpus.py | $(DEPS_FIRST)
	$(call make_corpus,--only gen --seed 7 --count 2 --scale 200)
