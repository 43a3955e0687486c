/* Stand-ins for the processors that other releases of LLVM have. */
#include "target/tables.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_GENERATION = 6,
    LAST_PLAUSIBLE_GENERATION = 19,
    NEWEST_MAINSTREAM = 0xC01, /* gfx1201; gfx125x is a branch that later generations left aside */
};

/* Generation, minor number and stepping as hexadecimal digits; or 0 if it is no such name. */
static unsigned version_of(const char *cpu)
{
    if (strncmp(cpu, "gfx", 3) != 0 || !isdigit((unsigned char)cpu[3]))
        return 0;
    const char *digits = cpu + 3;
    size_t length = strcspn(digits, "-");
    char *rest = NULL;
    unsigned long major = 0;
    unsigned long low = 0;
    if (strstr(digits, "-generic")) {
        major = strtoul(digits, &rest, 10);
        if (*rest == '-' && isdigit((unsigned char)rest[1]))
            low = strtoul(rest + 1, &rest, 10) << 4;
        if (strcmp(rest, "-generic") != 0)
            return 0;
    } else if ((length == 3 || length == 4) && isdigit((unsigned char)digits[length - 3]) &&
               isdigit((unsigned char)digits[length - 2])) {
        major = length == 3 ? *digits - '0' : (*digits - '0') * 10 + digits[1] - '0';
        low = strtoul(digits + length - 2, &rest, 16);
        if (rest != digits + length)
            return 0;
    }
    bool plausible = major >= FIRST_GENERATION && major <= LAST_PLAUSIBLE_GENERATION && low <= 0xFF;
    return plausible ? (unsigned)(major << 8 | low) : 0;
}

/* A family shares all but its stepping. Outside it, an older member of the generation will do. */
static unsigned distance(unsigned wanted, unsigned known)
{
    unsigned apart = wanted > known ? wanted - known : known - wanted;
    if (wanted >> 4 == known >> 4)
        return apart;
    return apart + (known < wanted && wanted >> 8 == known >> 8 ? 0x100 : 0x1000);
}

const char *subtarget_relative(const char *cpu)
{
    for (uint32_t i = 0; i < processor_count; i++)
        if (strcmp(processors[i].name, cpu) == 0)
            return processors[i].name;
    unsigned wanted = version_of(cpu);
    if (!wanted)
        return NULL;
    if (wanted >> 8 > NEWEST_MAINSTREAM >> 8)
        wanted = NEWEST_MAINSTREAM;
    const char *best = NULL;
    for (uint32_t i = 0; i < processor_count; i++) {
        const char *name = processors[i].name;
        if (version_of(name) && !strchr(name, '-') &&
            (!best || distance(wanted, version_of(name)) < distance(wanted, version_of(best))))
            best = name;
    }
    return best;
}
