/* The user's terminal, and the only code that knows curses. It talks to /dev/tty, which leaves
 * standard input free for data, and restores the terminal on every way out. */
#ifndef REGSCOPE_VIEWS_SCREEN_TTY_H
#define REGSCOPE_VIEWS_SCREEN_TTY_H

#include "views/screen/input.h"
#include "views/screen/theme.h"

/* False after an error. */
bool tty_open(Diag *diag);
/* Does nothing if it is not open. */
void tty_close(void);

bool tty_has_unicode(void);
/* As an INPUT_RESIZE. */
Input tty_size(void);
/* INPUT_TICK if nothing happens for that long. */
Input tty_read(int milliseconds);

void tty_show(const Grid *grid, const Theme *theme);
/* Makes the next tty_show write every cell. */
void tty_forget(void);
void tty_use_mouse(bool on);

#endif
