#include "target/budget.h"

#include "base/memory.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *attribute_value(const Attributes *attributes, const char *key)
{
    for (uint32_t i = 0; i < attributes->count; i++)
        if (strcmp(attributes->list[i].key, key) == 0)
            return attributes->list[i].value;
    return NULL;
}

unsigned attribute_numbers(const Attributes *attributes, const char *key, unsigned numbers[2])
{
    const char *text = attribute_value(attributes, key);
    unsigned count = 0;
    for (; text && count < 2; count++) {
        text += strspn(text, " ");
        char *end = NULL;
        unsigned long long number = strtoull(text, &end, 0);
        if (!isdigit((unsigned char)*text) || number > UINT_MAX)
            break;
        numbers[count] = (unsigned)number;
        end += strspn(end, " ");
        text = *end == ',' ? end + 1 : NULL;
    }
    return count;
}

bool convention_is_entry(Convention convention)
{
    return convention == CONVENTION_KERNEL || convention == CONVENTION_COMPUTE_SHADER ||
           convention == CONVENTION_GRAPHICS_SHADER;
}

unsigned argument_sgprs(const char *name)
{
    static const struct {
        const char *name;
        unsigned sgprs;
    } arguments[] = {
        {"privateSegmentBuffer", 4},
        {"dispatchPtr", 2},
        {"queuePtr", 2},
        {"kernargSegmentPtr", 2},
        {"dispatchID", 2},
        {"flatScratchInit", 2},
        {"implicitBufferPtr", 2},
        {"LDSKernelId", 1},
        {"workGroupIDX", 1},
        {"workGroupIDY", 1},
        {"workGroupIDZ", 1},
        {"workGroupInfo", 1},
        {"privateSegmentWaveByteOffset", 1},
    };
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        if (strcmp(arguments[i].name, name) == 0)
            return arguments[i].sgprs;
    return 0;
}
