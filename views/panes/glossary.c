/* The glossary, with the terms of the screen that it covers first. */
#include "lesson/glossary.h"
#include "views/draw/pane.h"

enum {
    MEANING_INDENT = 2
};

static void write_terms(Page *page, const Glossary *glossary, const char *screen, bool on_screen)
{
    page_gap(page);
    page_prose(page, STYLE_FOCUS, on_screen ? "On this screen" : "Other terms");
    FOR_EACH (term, *glossary) {
        if (term_occurs(term, screen) != on_screen)
            continue;
        page_prose(page, STYLE_HEADING, "%s: ", term->heading);
        page_flow(page, STYLE_TEXT, MEANING_INDENT, term->meaning);
    }
}

static void fill(const View *view, Page *page)
{
    Arena arena = {0};
    Glossary glossary = glossary_load(&arena);
    write_terms(page, &glossary, view->covered, true);
    write_terms(page, &glossary, view->covered, false);
    arena_free(&arena);
}

static void caption(const View *view, Text *out)
{
    (void)view;
    text_add(out, ":define WORD explains just one");
}

const Pane glossary_pane = {
    .title = "Glossary", .extras = EXTRA_COVERED, .caption = caption, .fill = fill};
