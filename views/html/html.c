/* Puts the page together. The user's text enters only as the title and as JSON. */
#include "base/embedded.h"
#include "base/memory.h"
#include "views/html/data.h"

#define FOLDER "views/html/page/"

/* Recording a step may read every row, so time goes with their product. */
enum {
    MOST_STEPS = 10000,
    MOST_STEPS_TIMES_ROWS = 10 * 1000 * 1000,
    FEWEST_STEPS = 20,
};

uint32_t html_step_limit(const Replay *replay)
{
    return MIN(MAX(MOST_STEPS_TIMES_ROWS / replay->longest_listing, FEWEST_STEPS), MOST_STEPS);
}

static void add_title(Text *out, const HtmlRequest *request)
{
    const char *title = request->lesson ? request->lesson->title : request->replay->fn->name;
    Text clean = {0};
    text_add_printable(&clean, title, strlen(title));
    text_add(out, "<title>");
    FOR_EACH (letter, clean)
        text_format(out, strchr("<>&", *letter) ? "&#%d;" : "%c", *letter);
    text_add(out, " - regscope</title>\n");
    text_free(&clean);
}

static void add_colours(Text *out, const Theme *theme)
{
    text_add(out, ":root {");
    for (Style style = 0; style < STYLE_COUNT; style++) {
        Paint paint = theme_paint(theme, &(Cell){.style = (uint8_t)style});
        text_format(out, " --%s: #%06x; --behind-%s: #%06x;", style_name(style), paint.ink,
                    style_name(style), paint.paper);
    }
    text_add(out, " }\n");
}

static void add_builtin_colours(Text *out, const char *path)
{
    Theme theme = {0};
    Diag unheard = {0};
    theme_parse(&theme, embedded_find(path), &unheard);
    add_colours(out, &theme);
    diag_free(&unheard);
}

static void add_style(Text *out, const Theme *theme)
{
    text_add(out, "<style>\n");
    if (theme) {
        add_colours(out, theme);
    } else {
        add_builtin_colours(out, "themes/light.yaml");
        text_add(out, "@media screen and (prefers-color-scheme: dark) {\n");
        add_builtin_colours(out, "themes/dark.yaml");
        text_add(out, "}\n");
    }
    text_format(out, "%s</style>\n", embedded_find(FOLDER "page.css")->text);
}

/* Only `<` can end or derail a script element, and JSON has it only inside strings. */
static int add_json(const char *bytes, size_t length, void *out)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *angle = memchr(bytes, '<', (size_t)(end - bytes));
        text_add_bytes(out, bytes, (size_t)((angle ? angle : end) - bytes));
        text_add(out, angle ? "\\u003c" : "");
        bytes = angle ? angle + 1 : end;
    }
    return 0;
}

static void add_scripts(Text *out, const HtmlRequest *request)
{
    static const char *const scripts[] = {
        FOLDER "data.js",         FOLDER "elements.js", FOLDER "code.js",  FOLDER "map.js",
        FOLDER "interference.js", FOLDER "flow.js",     FOLDER "prose.js", FOLDER "main.js"};
    json_t *data = page_data(request);
    text_add(out, "<script id=\"data\" type=\"application/json\">");
    json_dump_callback(data, add_json, out, JSON_COMPACT);
    json_decref(data);
    text_add(out, "</script>\n<script>\n");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        text_add(out, embedded_find(scripts[i])->text);
    text_add(out, "</script>\n");
}

void html_export(Text *out, const HtmlRequest *request)
{
    text_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n");
    text_add(out, embedded_find(FOLDER "head.html")->text);
    add_title(out, request);
    add_style(out, request->theme);
    text_add(out, "</head>\n<body>\n");
    text_add(out, embedded_find(FOLDER "body.html")->text);
    add_scripts(out, request);
    text_add(out, "</body>\n</html>\n");
}
