# The part of `make parity` that the oracle's corpus lacks: images, MFMAs, bundles, debug info.
$(BUILD)/oracle/kernels-%: $(wildcard tests/kernels/*.cl) tests/kernels/common.h \
                           tests/kernels/compile.py | $(DEPS_FIRST)
	$(call step,GEN,$@) rm -rf $@ $@.new; \
	    python3 -B tests/kernels/compile.py $@.new --seed $* && mv $@.new $@
