/* Things by the names that the user types or the screen shows. */
#ifndef REGSCOPE_VIEWS_CONTROL_NAMES_H
#define REGSCOPE_VIEWS_CONTROL_NAMES_H

#include "views/control/session.h"

/* Takes `40`, `step 40`, `bb.3`, `%7`, `%stack.1`, `v5`, `$vgpr5` or `112r`, and says so if there
 * is no such thing. False, without a word, if the text has none of these forms. */
bool go_to_name(Explorer *ex, const char *name);
/* Takes `v5`, `v[4:7]`, `$vgpr5` or `vcc`. REG_NONE if there is no such register. */
Reg physical_by_name(const char *name);
/* Takes digits and nothing else. */
bool number_from_text(const char *text, uint32_t *number);
/* False unless the beginner's view is on, and has a value of that name. */
bool go_to_short_name(Explorer *ex, const char *name);

#endif
