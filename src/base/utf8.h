/* UTF-8, decoded by the C library whatever the user's locale is. Safe on any thread. */
#ifndef REGSCOPE_BASE_UTF8_H
#define REGSCOPE_BASE_UTF8_H

#include <locale.h>
#include <stddef.h>
#include <stdint.h>

/* Makes this thread's wide-character functions use UTF-8. Pass the result to uselocale after. */
locale_t utf8_enter(void);

/* The length of the character that starts `bytes`, whose code goes to `code`; or 0 if there is
 * none. The C library accepts some codes above Unicode's last. */
size_t utf8_read(const char *bytes, size_t length, uint32_t *code);

#endif
