# The exported page's own files are carried in the program.
EMBEDDED += $(wildcard $(addprefix views/html/page/*.,html css js))
