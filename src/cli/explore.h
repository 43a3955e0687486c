/* What the commands that open the explorer share. */
#ifndef REGSCOPE_CLI_EXPLORE_H
#define REGSCOPE_CLI_EXPLORE_H

#include "cli/cli.h"
#include "views/explorer.h"

/* For Command.options. */
#define SCREEN_OPTIONS (ONE_OF(OPTION_KEYS) | ONE_OF(OPTION_THEME) | ONE_OF(OPTION_ASCII))
#define SCREENSHOT_OPTIONS (SCREEN_OPTIONS | ONE_OF(OPTION_SIZE) | ONE_OF(OPTION_STEPS))
#define SCREENSHOT_FORMATS                                                                         \
    (ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_ANSI) | ONE_OF(FORMAT_SVG) | ONE_OF(FORMAT_HTML))

typedef struct {
    const char *lesson; /* the path of one to open in place of the first operand; or NULL */
    bool lesson_is_builtin;
    bool as_screenshot; /* print the screen after --keys, in place of using the terminal */
} Exhibit;

Status explore(const Options *options, const Exhibit *exhibit);

enum {
    SLOW_TO_READ = 1 << 20 /* bytes */
};

/* The files that the command line names. Set the first two, and leave the rest zero. */
typedef struct {
    const Options *typed;
    const Exhibit *exhibit;
    Options options; /* with what the lesson adds, for as long as that lives */
    Files files;
    Diag failures; /* of the latest compile that gave a build; they must outlast the screen */
} Shelf;

/* As Files.read, of which `shelf` is the context. */
bool shelf_read(void *shelf, const Progress *progress, Material *material, Diag *diag);
void shelf_free(Shelf *shelf);

/* False after reporting an error. */
bool print_web_page(Explorer *ex, const Options *options);

/* Fills in what the command line left open. False after an error. */
bool options_follow_lesson(Options *options, Lesson *lesson, Diag *diag);
/* False after reporting, at the lesson's line, what its example lacks. */
bool lesson_fits_build(const Lesson *lesson, const Build *build, Diag *diag);

#endif
