# `make tables` rewrites src/target/generated from LLVM 22. Nothing else needs it.
LLVM_CONFIG ?= llvm-config-22
GENERATOR_OBJECTS := $(patsubst src/target/generate/%.cpp,build/generate/%.o,\
                       $(wildcard src/target/generate/*.cpp))

build/generate/%.o: src/target/generate/%.cpp src/target/generate/generate.h \
                    src/target/opcode_flags.h src/target/opcode_stem.h | $(DEPS_FIRST)
	mkdir -p $(@D)
	$(CXX) -Wall -Wextra -Isrc -isystem "$$($(LLVM_CONFIG) --includedir)" \
	  $$($(LLVM_CONFIG) --cxxflags) -c $< -o $@

build/generate/generate: $(GENERATOR_OBJECTS)
	$(CXX) $^ -o $@ -Wl,--gc-sections \
	  $$($(LLVM_CONFIG) --link-static --ldflags --libs amdgpu) -lz -lzstd

.PHONY: tables
tables: build/generate/generate
	$< src/target/generated

.PHONY: check-tables
check-tables: build/generate/generate
	@rm -rf $(BUILD)/tables && mkdir -p $(BUILD)/tables && $< $(BUILD)/tables
	@diff -rq $(BUILD)/tables src/target/generated || { echo 'Run `make tables`.'; exit 1; }
