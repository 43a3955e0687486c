# `make man` rewrites the KEYS section of the page. A test fails while it is out of date.

.PHONY: man
man: $(PROGRAM)
	{ sed '/^.\\" From here to the next section/q' man/regscope.1 && \
	  $(PROGRAM) keys --format=man && \
	  sed -n '/^\.SH EXIT STATUS/,$$p' man/regscope.1; } >$(BUILD)/regscope.1
	cp $(BUILD)/regscope.1 man/regscope.1
