# `make man` rewrites the two lists of keys from the explorer's key table, and `make pictures` the
# README's picture. A test fails if a list is out of date.

.PHONY: man pictures
man: $(PROGRAM)
	@{ sed '/^\.\\" From here to the next section/q' man/regscope.1 && \
	   $(PROGRAM) keys --format=man && \
	   sed -n '/^\.SH EXIT STATUS/,$$p' man/regscope.1; } >$(BUILD)/regscope.1.new
	@{ sed '/make man/q' docs/keys.md && \
	   $(PROGRAM) keys --format=markdown; } >$(BUILD)/keys.md.new
	mv $(BUILD)/regscope.1.new man/regscope.1
	mv $(BUILD)/keys.md.new docs/keys.md

pictures: $(PROGRAM)
	$(PROGRAM) screenshot samples/loop-split.mir --keys=t --size=124x34 --theme=dark \
	    --format=svg >$(BUILD)/explorer.svg
	mv $(BUILD)/explorer.svg docs/explorer.svg

EMBEDDED += docs/glossary.md
