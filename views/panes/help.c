/* The keys, the commands and the symbols. */
#include "base/memory.h"
#include "views/draw/pane.h"

enum {
    KEYS_WIDTH = 22
};

static const struct {
    const char *symbols, *meaning;
} legend[] = {
    {"░ ░░", "in the code's margin: only some lanes are on, at one depth or more"},
    {"00 ░0", "exec is zero; it may be zero"},
    {"WW QQ", "whole-wave mode; whole-quad mode"},
    {"» +", "inserted by this step; by an earlier one"},
    {"┬ ● ┼ ┴ ○", "a live range's def, use, redefinition, last use; a def that nobody reads"},
    {"┊", "the range of a register that was split or spilled"},
    {"*", "more registers are live than the budget has"},
    {"! ? i", "an error, a warning or a note from the checker"},
    {"↻ │ → ↑", "among the blocks: a loop's header and body; an edge, a backward edge"},
    {"■ × 3s 5r",
     "a block's peak within the budget, and over it; words stored and reloaded in the end"},
    {"▁ ▄ █", "in the map by source line: how many registers the line's values hold"},
    {"■ ═ ─", "in the map: the selected register, and other virtual ones"},
    {"┄ ░", "a register that this step evicted; a value that the code itself keeps there"},
    {"× ▼", "a clash with the selected register; the code cursor"},
    {"● ○", "in the interference graph: a value with a register; one without"},
    {"║ ╥", "in the flow graph: an edge on which the selected value is live"},
    {"· e / S F", "on the timeline: assignment, eviction, split, spill, failure"},
    {"│ p r ▲", "a round starts; a pass, a recolouring; the current step"},
};

static void write_entry(void *page, const char *keys, const char *description)
{
    Pen *pen = page_line(page);
    pen_format(pen, STYLE_KEY, " %s", keys);
    pen_tab(pen, KEYS_WIDTH);
    page_flow(page, STYLE_TEXT, KEYS_WIDTH, description);
}

static void write_heading(void *page, const char *heading)
{
    page_gap(page);
    page_prose(page, STYLE_HEADING, "%s", heading);
}

static void fill(const View *view, Page *page)
{
    view->list_keys(&(ReferenceWriter){write_heading, write_entry, page});
    write_heading(page, "Symbols");
    for (size_t i = 0; i < COUNT_OF(legend); i++)
        write_entry(page, legend[i].symbols, legend[i].meaning);
}

const Pane help_pane = {.title = "Help", .extras = EXTRA_KEYS, .fill = fill};
