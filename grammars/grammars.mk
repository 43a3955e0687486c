# `make grammars` regenerates the committed parsers, and `make check-grammars` fails if that would
# change them. Both need the tree-sitter CLI, 0.26 or later.
# Debian 12's libtree-sitter refuses any ABI after 14.

TREE_SITTER ?= tree-sitter

# Regenerates each grammar in the folder $(1).
generate_parsers = for grammar in $(1)/*/grammar.js; do \
	    (cd $${grammar%/*} && $(TREE_SITTER) generate --abi 14 --js-runtime native && \
	     rm src/grammar.json src/node-types.json src/tree_sitter/alloc.h \
	        src/tree_sitter/array.h) || exit; \
	done

.PHONY: grammars check-grammars
grammars:
	$(call generate_parsers,grammars)

check-grammars:
	@rm -rf $(BUILD)/grammars && mkdir -p $(BUILD) && cp -R grammars $(BUILD)/grammars
	@rm -r $(BUILD)/grammars/*/src && $(call generate_parsers,$(BUILD)/grammars)
	@diff -rq $(BUILD)/grammars grammars || { echo 'Run `make grammars`.'; exit 1; }
