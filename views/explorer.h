/* The explorer: a screen that answers input. docs/explorer.md describes it for users.
 *
 * Keys change state, and panes draw it. Each folder includes only those listed before it:
 *
 *     screen/   cells, themes and keys, and the ways out to a terminal or a file
 *     model/    the function that is open, with its trace, findings and rows of code
 *     state/    what is looked at and how the screen is arranged; the tables of panes and keys
 *     draw/     what a pane is handed, and what the panes share
 *     html/     the exported page
 *     panes/    one file for each pane
 *     frame/    layout, scrolling and the bars around the panes
 *     control/  all that changes the state
 *
 * Only explorer_run touches a terminal. Screenshots and tests make the same calls that it does. */
#ifndef REGSCOPE_VIEWS_EXPLORER_H
#define REGSCOPE_VIEWS_EXPLORER_H

#include "views/html/html.h"
#include "views/screen/input.h"
#include "views/state/options.h"

typedef struct Explorer Explorer;

/* Loads the function. NULL after an error. Notes already in `diag` are offered to the user. */
Explorer *explorer_new(const ExplorerOptions *options, Diag *diag);
void explorer_free(Explorer *ex);

/* Allocates and checks the function, and goes to its first error. Call it once, before input. */
void explorer_start(Explorer *ex, int width, int height);
/* False once the user has quit. */
bool explorer_handle(Explorer *ex, Input input);
/* Valid until the next call of any of these. */
const Grid *explorer_draw(Explorer *ex);
const Theme *explorer_theme(const Explorer *ex);
/* For a page of what is open, valid as long as that is. Its steps and theme are left to fill. */
HtmlRequest explorer_html_request(Explorer *ex);
/* The command line that the user asked for last, or "". */
const char *explorer_shared_command(const Explorer *ex);

/* Starts it on the terminal, handles `script`, and then the user's input until they quit.
 * False after reporting that there is no usable terminal. */
bool explorer_run(Explorer *ex, const Inputs *script, Diag *diag);

#endif
