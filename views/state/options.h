/* What the explorer is opened on. */
#ifndef REGSCOPE_VIEWS_STATE_OPTIONS_H
#define REGSCOPE_VIEWS_STATE_OPTIONS_H

#include "views/screen/theme.h"
#include "views/state/material.h"

/* Whatever it points to must outlive the explorer. */
typedef struct {
    Setup setup;      /* as from setup_for_build */
    int32_t function; /* negative for the first that loads */
    /* The words, ended by NULL, that reopen the file, without the options that the explorer can
     * change: the function, the budget, the rule and the colouring of slots. */
    const char *const *command_line;
    Words compile_command; /* what follows those after `--`; maybe nothing */
    const Lesson *lesson;  /* or NULL */
    Files *files;
    Theme theme;
    bool ascii;
    bool mouse;
    bool deterministic; /* what keys meet must not depend on timing, as for a script */
} ExplorerOptions;

#endif
