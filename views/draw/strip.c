#include "views/draw/strip.h"

#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/screen/symbols.h"

#include <stdio.h>

enum {
    SPARSE_FROM = 200 /* rows of code */
};

void strip_start(Strip *strip, Window window, int width)
{
    strip->window = window;
    strip->width = MIN(width, LARGEST_SCREEN);
    memset(strip->owners, 0, (size_t)strip->width * sizeof *strip->owners);
    memset(strip->clashes, 0, (size_t)strip->width * sizeof *strip->clashes);
}

/* Negative before the window, and `width` or more after it. */
static int column_of(Window window, int width, uint32_t number)
{
    if (number < window.start)
        return -1;
    return (int)MIN((uint64_t)(number - window.start) * (uint64_t)width / window.length,
                    (uint64_t)width);
}

typedef struct {
    int first, end;
} Columns;

/* However short the span, it gets a column. */
static Columns columns_of(const Strip *strip, uint32_t start, uint32_t end)
{
    int first = column_of(strip->window, strip->width, start);
    int last = MAX(column_of(strip->window, strip->width, end), first + 1);
    return (Columns){MAX(first, 0), MIN(last, strip->width)};
}

void strip_add_span(Strip *strip, uint32_t start, uint32_t end, Reg owner)
{
    Columns columns = columns_of(strip, start, end);
    for (int x = columns.first; x < columns.end; x++)
        if (!strip->clashes[x])
            strip->owners[x] = owner;
}

static void add_clashes(Strip *strip, const Segment *segment, Reg owner, const Range *rival)
{
    for (uint32_t i = range_find(rival, segment->start); i < rival->segments.count; i++) {
        const Segment *other = &rival->segments.items[i];
        if (!slot_before(other->start, segment->end))
            break;
        Columns columns = columns_of(strip, slot_max(segment->start, other->start)->number,
                                     slot_min(segment->end, other->end)->number);
        for (int x = columns.first; x < columns.end; x++) {
            strip->clashes[x] = true;
            strip->owners[x] = owner;
        }
    }
}

void strip_add_range(Strip *strip, const Range *range, Reg owner, const Range *rival)
{
    FOR_EACH (segment, range->segments) {
        if (segment->start->number >= strip->window.start + strip->window.length)
            break;
        if (segment->end->number <= strip->window.start)
            continue;
        strip_add_span(strip, segment->start->number, segment->end->number, owner);
        if (rival)
            add_clashes(strip, segment, owner, rival);
    }
}

/* The name goes where it hides no clash if it can, and always leaves one of them showing. */
static void write_name(Pen *pen, const View *view, const Strip *strip, Columns run, Style style)
{
    Reg owner = strip->owners[run.first];
    RegName name = view_name(view, owner);
    int width = string_width(name.text);
    if (!reg_is_virtual(owner) || width >= run.end - run.first)
        return;
    int x = run.first + (strip->clashes[run.first] || width + 2 <= run.end - run.first);
    Pen label = pen_at(pen->grid, pen->x + x, pen->y, width);
    pen_link(&label, style, pen->link, name.text);
}

/* Neighbours take turns between two looks, so that it is plain where one ends. */
static Mark owner_mark(const View *view, Reg owner, bool odd)
{
    const Vreg *vreg = replay_vreg(view->replay, owner);
    if (owner == view->selection.reg)
        return (Mark){"■", STYLE_KEY, 0};
    if (!vreg)
        return (Mark){"░", STYLE_DIM, 0};
    if (vreg->fate < FATE_ASSIGNED)
        return (Mark){"┄", STYLE_EVICT, 0};
    return odd ? (Mark){"═", STYLE_OTHER_RANGE, 0} : (Mark){"─", STYLE_RANGE, 0};
}

static void write_run(Pen *pen, const View *view, const Strip *strip, Columns run, bool odd)
{
    Reg owner = strip->owners[run.first];
    bool selected = owner == view->selection.reg;
    Mark mark = owner_mark(view, owner, odd);
    pen->link = link_to(LINK_REGISTER, owner);
    /* In a long function most values clash all the way, so only where that starts is marked. */
    bool is_sparse = view->replay->longest_listing > SPARSE_FROM;
    bool clashes = false;
    for (int x = run.first; x < run.end; x++) {
        bool crossed = strip->clashes[x] && !(is_sparse && x && strip->clashes[x - 1]);
        clashes |= strip->clashes[x];
        pen_put(pen, x, crossed ? STYLE_ERROR : mark.style, crossed ? "×" : mark.symbol);
    }
    write_name(pen, view, strip, run,
               selected  ? STYLE_SELECTED
               : clashes ? STYLE_HEADING
                         : STYLE_VIRTUAL);
    pen->link = (Link){0};
}

void strip_write(Pen *pen, const View *view, const Strip *strip)
{
    bool odd = true;
    for (Columns run = {0, 0}; run.first < strip->width; run.first = run.end) {
        while (run.end < strip->width && strip->owners[run.end] == strip->owners[run.first])
            run.end++;
        if (strip->owners[run.first])
            write_run(pen, view, strip, run, odd);
        odd = !odd || !strip->owners[run.first];
    }
}

/* The name steps aside for the cursor. Returns the first column after it. */
static int write_block_name(const Pen *ruler, const Block *block, int x, int cursor,
                            const Block *current)
{
    char name[sizeof "bb.4294967295"];
    int length = snprintf(name, sizeof name, "bb.%u", block->label);
    int start = (cursor > x && cursor <= x + length ? cursor : x) + 1;
    if (start + length > pen_room(ruler) || (start > x + 1 && block != current))
        return x + 1;
    Pen label = pen_at(ruler->grid, ruler->x + start, ruler->y, length);
    pen_link(&label, STYLE_DIM, link_to(LINK_BLOCK, block->index), name);
    return start + length;
}

/* The first block that starts at or after a slot number, or NULL. */
static const Block *block_from(const Replay *replay, uint64_t number)
{
    const Listing *listing = &replay->listing;
    const Block *block =
        listing->rows.items[listing_row_by_number(listing, (uint32_t)number)].block;
    return block->start->number >= number ? block : block_next(replay->fn, block);
}

void write_ruler(Pen *pen, const View *view, Window window)
{
    const Listing *listing = &view->replay->listing;
    const Row *rows = listing->rows.items;
    int width = pen_room(pen);
    int cursor = column_of(window, width, row_slot(&rows[view_row(view)])->number);
    const Block *block = rows[listing_row_by_number(listing, window.start + 1)].block;
    for (int free_from = 0; block && free_from < width;) {
        int x = column_of(window, width, block->start->number);
        pen_put(pen, x, STYLE_DIM, "│");
        free_from =
            write_block_name(pen, block, MAX(x, free_from), cursor, view->selection.block) + 1;
        block = block_from(view->replay, window.start + ((uint64_t)free_from * window.length +
                                                         (uint64_t)width - 1) /
                                                            (uint64_t)width);
    }
    pen_put(pen, cursor, STYLE_KEY, "▼");
}
