/* One self-contained page that steps through an allocation. docs/html.md describes it for users.
 *
 * The page holds its data as JSON: the state at its first step, and what each later step changes.
 * The files in page/ draw from that, and page/data.js gives its types. */
#ifndef REGSCOPE_VIEWS_HTML_HTML_H
#define REGSCOPE_VIEWS_HTML_HTML_H

#include "lesson/lesson.h"
#include "views/model/replay.h"
#include "views/screen/theme.h"

typedef struct {
    StepId first, last; /* both are in it */
} StepRange;

typedef struct {
    Replay *replay;       /* the page opens at its step, or the nearest one that it holds */
    const Lesson *lesson; /* or NULL */
    const Theme *theme;   /* NULL to follow the reader's choice of light or dark */
    const Diag *notes;    /* about the input */
    const char *command;  /* that opens the same in the explorer */
    StepRange steps;
    bool plain;          /* it opens in the beginner's view */
    const char *picture; /* that it opens with: "registers", "interference" or "flow" */
} HtmlRequest;

/* How many steps of this function one page may hold. */
uint32_t html_step_limit(const Replay *replay);
/* The replay is left at its step. */
void html_export(Text *out, const HtmlRequest *request);

#endif
