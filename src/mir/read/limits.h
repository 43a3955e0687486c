/* What the readers refuse, so that no file can take all memory. docs/inputs.md lists these. */
#ifndef REGSCOPE_MIR_READ_LIMITS_H
#define REGSCOPE_MIR_READ_LIMITS_H

enum {
    LIMIT_FILE_MEGABYTES = 1024,
    LIMIT_FILE_BYTES = LIMIT_FILE_MEGABYTES << 20,
    LIMIT_LINE_BYTES = 1 << 22, /* of code, where a call's mask can take 1.3 MB */
    LIMIT_LABEL = 999999999,    /* the number of a register, block or stack object */
    LIMIT_OPERANDS = 10000,
    LIMIT_ATTRIBUTES = 250, /* of one IR function */
    LIMIT_STACK_OBJECT_BYTES = 1 << 30,
    LIMIT_YAML_DEPTH = 32,
    LIMIT_WARNINGS = 20, /* for each function; the rest are not shown */
    LIMIT_LLC_SECONDS = 600,
};

#endif
