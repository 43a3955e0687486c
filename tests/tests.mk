# `make test` runs every test; ONLY='word...' keeps those whose name or file has one of the words.
# EVERY=N keeps one in N of them.
# TESTS='tests/x/y.c...' builds the runner from those files alone.

TEST_RUNNER := $(BUILD)/run-tests
HARNESS_SOURCES := $(call files_under,tests/harness,*.c)
# Fuzz targets, benchmarks and the oracle's tools are programs of their own; data/ holds inputs.
TESTS := $(filter-out $(HARNESS_SOURCES) tests/fuzz/% tests/bench/% tests/oracle/% \
                      $(shell find tests -path '*/data/*.c'), \
                      $(call files_under,tests,*.c))

.PHONY: test
test: $(PROGRAM) $(TEST_RUNNER)
	@REGSCOPE_TEST_EVERY=$(EVERY) $(TEST_RUNNER) $(ONLY)

SANITIZE_LEVEL ?= -O1 -g

# A sanitizer's own exit status is 1, which a test could take for one of regscope's.
.PHONY: sanitize
sanitize: | $(DEPS_FIRST)
	@ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize \
	    CFLAGS='$(SANITIZE_LEVEL) -fsanitize=address,undefined -fno-sanitize-recover=all'

# ThreadSanitizer cannot share a build with AddressSanitizer. Older ones also cannot start under the
# wide address randomisation of recent kernels, which setarch turns off.
.PHONY: races
races: | $(DEPS_FIRST)
	@TSAN_OPTIONS=exitcode=99 $(if $(shell setarch -R true 2>&1),,setarch -R) \
	    $(MAKE) --no-print-directory test BUILD=$(BUILD)/races \
	    CFLAGS='-O0 -g1 -fsanitize=thread' TESTS=tests/check/threads_test.c

$(TEST_RUNNER): $(call objects_of,$(HARNESS_SOURCES) $(TESTS)) $(ENGINE) $(BUILD)/tests.list
	$(call step,LINK,$@) $(LINK)

$(BUILD)/tests.list: FORCE
	$(call remember,$(TESTS))
