/* What the checker found: the selected finding with its story, and then the others. */
#include "replay/origin.h"
#include "views/draw/code_text.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

enum {
    MOST_OTHERS = 100
};

static void write_summary(Page *page, const Findings *findings, uint32_t index)
{
    const Finding *finding = &findings->list.items[index];
    Style style = severity_style(finding->severity);
    Pen *pen = page_line(page);
    pen->link = link_to(LINK_FINDING, index);
    pen_format(pen, style, "%s %u", finding_mark(finding), index + 1);
    if (finding->block)
        pen_format(pen, style, " bb.%u", finding->block->label);
    pen->link = (Link){0};
    pen_write(pen, style, ": ");
    page_flow(page, style, 2, finding->summary);
}

static void write_part(const View *view, Page *page, const FindingPart *part, const char *code)
{
    if (part->step)
        page_prose(page, STYLE_TEXT, "%s, from step %u (%s round%s):", part->text, part->step,
                   round_name(part->round),
                   step_is_approximate(view->replay->trace, part->step) ? ", approximate" : "");
    else
        page_prose(page, STYLE_TEXT, "%s:", part->text);
    Pen *pen = page_line(page);
    pen_skip(pen, 1);
    pen->link = part->instr ? link_to_instr(part->instr) : link_to(LINK_BLOCK, part->block->index);
    pen_format(pen, STYLE_LABEL, "bb.%u", part->block->label);
    pen->link = (Link){0};
    pen_skip(pen, 1);
    write_code(pen, view, code);
}

static void write_scope(const Allocation *allocation, Page *page)
{
    Text text = {0};
    origin_describe_check(&text, allocation);
    page_prose(page, allocation->mishap ? STYLE_WARNING : STYLE_DIM, "%s", text_string(&text));
    text_free(&text);
}

static void write_all_clear(const Allocation *allocation, Page *page)
{
    if (!allocation->findings) {
        page_prose(page, STYLE_WARNING, "The code was not checked.");
        return;
    }
    if (allocation->mishap)
        page_prose(page, STYLE_WARNING, "The compiler's code could not be checked.");
    else
        page_prose(page, STYLE_GOOD, "The checker found nothing wrong.");
    write_scope(allocation, page);
}

static void fill(const View *view, Page *page)
{
    const Findings *findings = view->replay->findings;
    uint32_t count = findings->list.count;
    if (!count) {
        write_all_clear(view->replay->allocation, page);
        return;
    }
    uint32_t index = view->selection.finding ? view->selection.finding - 1 : 0;
    const Finding *finding = &findings->list.items[index];
    write_summary(page, findings, index);
    for (uint32_t i = 0; i < finding->parts.count; i++)
        write_part(view, page, &finding->parts.items[i], view->replay->part_texts[index][i]);
    if (finding->story)
        page_prose(page, STYLE_TEXT, "%s", finding->story);
    page_gap(page);
    for (uint32_t i = 1; i < count && i <= MOST_OTHERS; i++)
        write_summary(page, findings, (index + i) % count);
    write_scope(view->replay->allocation, page);
}

const Pane findings_pane = {.title = "Findings", .fill = fill};
