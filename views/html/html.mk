# The exported page's own files are carried in the program.
PAGE_SCRIPTS := $(wildcard views/html/page/*.js)
EMBEDDED += $(PAGE_SCRIPTS) $(wildcard views/html/page/*.html views/html/page/*.css)
