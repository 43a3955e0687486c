#include "lit/names.h"

static bool is_listed(const char *name, size_t length, const char *list)
{
    while (*list) {
        size_t size = strcspn(list, " *");
        bool fits = list[size] == '*' ? length >= size : length == size;
        if (fits && memcmp(name, list, size) == 0)
            return true;
        list += size;
        list += strspn(list, " *");
    }
    return false;
}

bool name_listed(const char *name, const char *list)
{
    return is_listed(name, strlen(name), list);
}

bool name_has_word(const char *name, const char *list)
{
    while (*name) {
        size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789");
        if (length && is_listed(name, length, list))
            return true;
        name += length ? length : 1;
    }
    return false;
}
