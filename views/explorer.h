/* The explorer: a screen that answers input. docs/explorer.md describes it for users.
 *
 *     screen/   cells, themes and keys, and the ways out to a terminal or a file
 *     model/    the function that is open, with its trace, findings and rows of code
 *     control/  the key table, and all that changes the state (state.h)
 *     draw/     layout, bars, and what the panes share
 *     panes/    one file for each pane
 *
 * Only explorer_run touches a terminal. Screenshots and tests make the same calls that it does. */
#ifndef REGSCOPE_VIEWS_EXPLORER_H
#define REGSCOPE_VIEWS_EXPLORER_H

#include "replay/setup.h"
#include "views/screen/input.h"
#include "views/screen/theme.h"

/* Whatever it points to must outlive the explorer. */
typedef struct {
    Setup setup;      /* as from setup_for_build */
    int32_t function; /* negative for the first that loads */
    /* The words, ended by NULL, that reopen the file, without the options that the explorer can
     * change: the function, the budget, the rule and the colouring of slots. */
    const char *const *command_line;
    Words compile_command; /* what follows those after `--`; maybe nothing */
    /* A text for the Lesson pane, or NULL. Blank lines part its paragraphs, `# ` starts a heading,
     * `- ` an item, and keys stand in backticks. Registers, blocks and steps become links. */
    const char *lesson;
    Theme theme;
    bool ascii;
    bool mouse;
} ExplorerOptions;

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
/* The command line that the user asked for last, or "". */
const char *explorer_shared_command(const Explorer *ex);

/* Starts it on the terminal, handles `script`, and then the user's input until they quit.
 * False after reporting that there is no usable terminal. */
bool explorer_run(Explorer *ex, const Inputs *script, Diag *diag);

#endif
