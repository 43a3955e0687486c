/* The keys and the commands as a list of entries, for the help pane and the manuals. */
#ifndef REGSCOPE_VIEWS_CONTROL_REFERENCE_H
#define REGSCOPE_VIEWS_CONTROL_REFERENCE_H

typedef struct {
    void (*heading)(void *context, const char *title);
    void (*entry)(void *context, const char *keys, const char *description);
    void *context;
} ReferenceWriter;

void write_key_reference(const ReferenceWriter *writer);

#endif
