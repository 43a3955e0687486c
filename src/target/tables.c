#include "target/tables.h"

#include <stdatomic.h>
#include <stdlib.h>

void *unpacked_publish(Unpacked *slot, void *made)
{
    void *first = NULL;
    if (atomic_compare_exchange_strong(slot, &first, made))
        return made;
    free(made);
    return first;
}

uint32_t number_list_length(NumberList list)
{
    uint32_t length = 0;
    for (unsigned i = 0; i < list.run_count; i++)
        length += number_runs[list.first_run + i].count;
    return length;
}

void number_list_unpack(NumberList list, uint16_t *numbers)
{
    for (unsigned i = 0; i < list.run_count; i++) {
        const NumberRun *run = &number_runs[list.first_run + i];
        int number = run->first;
        for (unsigned k = 0; k < run->count; k++) {
            *numbers++ = (uint16_t)number;
            number += run->steps[k % 2];
        }
    }
}

int name_compare(const char *name, size_t length, const char *other)
{
    for (size_t i = 0; i < length; i++) {
        if (!other[i])
            return 1;
        if (name[i] != other[i])
            return (unsigned char)name[i] - (unsigned char)other[i];
    }
    return other[length] ? -1 : 0;
}
