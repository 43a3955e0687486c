# `make grammars` regenerates the committed parsers. It needs the tree-sitter CLI, 0.26 or later.
# Debian 12's libtree-sitter refuses any ABI after 14.

TREE_SITTER ?= tree-sitter

.PHONY: grammars
grammars:
	for grammar in $(dir $(wildcard grammars/*/grammar.js)); do \
	    (cd $$grammar && $(TREE_SITTER) generate --abi 14 --js-runtime native && \
	     rm src/grammar.json src/node-types.json src/tree_sitter/alloc.h \
	        src/tree_sitter/array.h) || exit; \
	done
