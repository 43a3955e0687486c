#include "base/memory.h"
#include "cli/diff/diff.h"
#include "cli/markdown.h"

#include <stdio.h>

void outline_quote(const Outline *outline, const char *text)
{
    (outline_is_markdown(outline) ? markdown_add_code : add_name)(outline->out, text);
}

void outline_start_item(const Outline *outline, int depth)
{
    text_format(outline->out, "%*s%s", 2 * depth, "", outline_is_markdown(outline) ? "- " : "  ");
}

void outline_add_fault(const Outline *outline, Change change, const Fault *fault)
{
    const char *bold = outline_is_markdown(outline) && change != CHANGE_NONE ? "**" : "";
    text_format(outline->out, "%s%s %s%s", bold, change_name(change),
                fault->severity == SEVERITY_ERROR ? "error" : "warning", bold);
    if (fault->block != NO_BLOCK)
        text_format(outline->out, " in bb.%d", fault->block);
    text_format(outline->out, " (%s): ", fault->kind);
    outline_quote(outline, fault->summary);
}

void outline_add_command(const Outline *outline, int depth, const Site *site, unsigned side,
                         const char *keys)
{
    Text command = {0};
    add_opening_command(&command, outline->options, site, side, keys);
    outline_start_item(outline, depth);
    text_add(outline->out, outline_is_markdown(outline) ? "" : "$ ");
    outline_quote(outline, text_string(&command));
    text_add(outline->out, "\n");
    text_free(&command);
}

void outline_start_table(const Outline *outline)
{
    if (outline_is_markdown(outline))
        text_add(outline->out, "| | before | after | change |\n|---|--:|--:|--:|\n");
    else
        text_format(outline->out, "  %-20s %8s %8s %8s\n", "", "before", "after", "change");
}

void outline_add_row(const Outline *outline, const char *name, uint32_t from, uint32_t to)
{
    char cells[3][16] = {"?", "?", ""};
    if (from != FIGURE_UNKNOWN)
        snprintf(cells[0], sizeof cells[0], "%u", from);
    if (to != FIGURE_UNKNOWN)
        snprintf(cells[1], sizeof cells[1], "%u", to);
    if (from != to && from != FIGURE_UNKNOWN && to != FIGURE_UNKNOWN)
        snprintf(cells[2], sizeof cells[2], "%+lld", (long long)to - from);
    if (outline_is_markdown(outline))
        text_format(outline->out, "| %s | %s | %s | %s |\n", name, cells[0], cells[1], cells[2]);
    else
        text_format(outline->out, "  %-20s %8s %8s%*s\n", name, cells[0], cells[1],
                    *cells[2] ? 9 : 0, cells[2]);
}
