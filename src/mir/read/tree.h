/* A part of a MIR file's YAML as a tree. It has no aliases, so it is no larger than its text. */
#ifndef REGSCOPE_MIR_READ_TREE_H
#define REGSCOPE_MIR_READ_TREE_H

#include "mir/read/syntax.h"

typedef enum {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP
} NodeKind;

typedef struct Node {
    NodeKind kind;
    bool quoted;            /* a scalar that is not plain */
    bool flow;              /* a list or map in brackets */
    const struct Node *key; /* a scalar, for a member of a map; else NULL */
    const char *text;       /* of a scalar; else "" */
    struct Node *first, *next;
    uint32_t line, column; /* where its text starts, inside any quotes */
} Node;

/* `parent` may be NULL. */
#define FOR_CHILDREN(child, parent)                                                                \
    for (const Node *child = (parent) ? (parent)->first : NULL; child; child = child->next)

/* NULL after reporting an error. */
Node *tree_read(Arena *arena, const Source *source, Lines lines, Diag *diag);
/* NULL if `map` is NULL, is no map or lacks the key. */
const Node *tree_find(const Node *map, const char *key);

#endif
