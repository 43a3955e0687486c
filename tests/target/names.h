/* Look-ups by terminated name, for the tests in this folder. */
#ifndef REGSCOPE_TESTS_TARGET_NAMES_H
#define REGSCOPE_TESTS_TARGET_NAMES_H

#include "target/opcodes.h"
#include "tests/harness/test.h"

#include <string.h>

static inline Reg phys(const char *name)
{
    return phys_by_name(name, strlen(name));
}

static inline SubReg part(const char *name)
{
    return subreg_by_name(name, strlen(name));
}

static inline const Opcode *opcode(const char *name)
{
    return opcode_by_name(name, strlen(name));
}

static inline const char *class_text(const RegClass *rc)
{
    return rc ? rc->name : "none";
}

static inline Subtarget processor(const char *cpu, const char *features)
{
    Subtarget subtarget;
    CHECK(subtarget_init(&subtarget, "amdgcn-amd-amdhsa", cpu, features));
    return subtarget;
}

#endif
