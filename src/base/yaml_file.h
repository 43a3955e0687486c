/* The small YAML files that users write, such as prologue rules and themes: one mapping with a
 * `version`. Each look-up reports what is wrong at the line and column of the node. */
#ifndef REGSCOPE_BASE_YAML_FILE_H
#define REGSCOPE_BASE_YAML_FILE_H

#include "base/diag.h"

#include <yaml.h>

/* The file's text, terminated, in `arena`. NULL after an error. */
const Source *yaml_file_read(Arena *arena, const char *path, Diag *diag);

typedef struct {
    const Source *source;
    Diag *diag;
    yaml_document_t document;
    const yaml_node_t *root; /* a mapping */
} YamlFile;

/* `what` is for messages, such as "a prologue rule". If it succeeds, call yaml_file_close. */
bool yaml_file_open(YamlFile *file, const Source *source, const char *what, unsigned version,
                    Diag *diag);
void yaml_file_close(YamlFile *file);

void yaml_file_error(YamlFile *file, const yaml_node_t *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Location yaml_file_location(const YamlFile *file, const yaml_node_t *node);

/* Lists of words end with NULL. */

/* Sets `values[i]` to the value of `keys[i]`, or NULL. Other and repeated keys are errors. */
void yaml_file_fields(YamlFile *file, const yaml_node_t *mapping, const char *const *keys,
                      const yaml_node_t **values);
/* Valid until the file is closed. NULL after an error. */
const char *yaml_file_string(YamlFile *file, const yaml_node_t *node);
/* The position of the node's word among `choices`, or -1 after an error that lists them. */
int yaml_file_choice(YamlFile *file, const yaml_node_t *node, const char *what,
                     const char *const *choices);
/* An item of a list, or NULL past the last. Any other node is a list of itself. */
const yaml_node_t *yaml_file_item(YamlFile *file, const yaml_node_t *list, size_t index);

#endif
