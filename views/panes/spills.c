/* What spills, why, and what to try: the `spills` command's report, with a link for each line. */
#include "base/memory.h"
#include "views/draw/pane.h"

enum {
    LABEL_WIDTH = 11,
    MOST_BLAMES_FIRST = 4, /* the rest come after the causes */
};

static void write_item(Page *page, const char *label, const char *text)
{
    Pen *pen = page_line(page);
    pen_write(pen, STYLE_HEADING, label);
    pen_tab(pen, LABEL_WIDTH);
    page_flow(page, STYLE_TEXT, LABEL_WIDTH, text);
}

static void write_blames(Page *page, const SpillReport *report, uint32_t first, uint32_t end)
{
    if (first >= end)
        return;
    page_gap(page);
    pen_write(page_line(page), STYLE_DIM, "cost stores reloads  bank  values of");
    for (uint32_t i = first; i < end; i++) {
        const Blame *blame = &report->blames.items[i];
        Pen *pen = page_line(page);
        pen_format(pen, STYLE_NUMBER, "%4s %6u %7u", blame_share(report, blame).text, blame->stores,
                   blame->reloads);
        pen_write(pen, STYLE_DIM, blame->is_scalar ? "  SGPR  " : "  VGPR  ");
        pen_link(pen, STYLE_LABEL, link_to(LINK_SPILLS, i), blame->where);
        if (*blame->variables)
            pen_format(pen, STYLE_VIRTUAL, " (%s)", blame->variables);
        pen_format(pen, STYLE_TEXT, "  %s", blame->text);
    }
    page_gap(page);
}

static void fill(const View *view, Page *page)
{
    const SpillReport *report = view->replay->source.report;
    page_prose(page, report->blames.count ? STYLE_SPILL : STYLE_HEADING, "%s", report->headline);
    write_item(page, "Occupancy", report->occupancy);
    write_item(page, "Budget", report->budget);
    uint32_t shown = MIN(report->blames.count, MOST_BLAMES_FIRST);
    write_blames(page, report, 0, shown);
    FOR_EACH (cause, report->causes)
        write_item(page, cause == report->causes.items ? "Why" : "Also", cause->text);
    FOR_EACH (suggestion, report->suggestions)
        write_item(page, suggestion == report->suggestions.items ? "Try" : "Or", suggestion->text);
    if (spill_report_can_measure(report) && report->suggestions.count)
        write_item(page, "Note",
                   "'regscope spills' measures these, and looks for a pass to blame.");
    if (report->limitation)
        write_item(page, "Note", report->limitation);
    write_blames(page, report, shown, report->blames.count);
}

const Pane spills_pane = {
    .title = "Spills", .extras = EXTRA_SPILLS, .fill = fill, .starts_at = LINK_SPILLS};
