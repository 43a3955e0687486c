/* The user's source, with each line's highest pressure and the spill code of its values. */
#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

enum {
    MOST_LINES = 1 << 20,
    NARROW_BELOW = 60,
};

typedef struct {
    uint32_t live;
    Traffic traffic; /* at the last step */
    bool has_spill_code;
    const Instr *instr; /* to go to: its last spill code, or else where `live` is reached */
} LineFacts;

typedef struct {
    SourceLines text;
    VEC(LineFacts) lines; /* by row */
} SourceView;

static SourceView *source_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(((SourceView *)memory)->lines);
}

/* -1 if it has none in this file. */
static int row_of(const View *view, const Instr *instr)
{
    SourcePlace place = replay_instr_place(view->replay, instr);
    bool is_here =
        place.file == view->replay->source.report->place.file && place.line <= MOST_LINES;
    return is_here ? (int)place.line - 1 : -1;
}

static LineFacts *facts_at(SourceView *source, uint32_t row)
{
    while (source->lines.count <= row)
        vec_push(source->lines, (LineFacts){0});
    return &source->lines.items[row];
}

static void note_instr(const View *view, LineFacts *line, const Instr *instr)
{
    uint32_t live = pressure_at(view->replay->pressure, instr).live[view->selection.bank];
    bool is_spill_code = instr_moves_spill(instr);
    if (is_spill_code || (!line->has_spill_code && (!line->instr || live > line->live)))
        line->instr = instr;
    line->has_spill_code |= is_spill_code;
    line->live = MAX(line->live, live);
}

static int prepare(const View *view)
{
    const Replay *replay = view->replay;
    SourceView *source = source_of(view);
    source->text =
        source_file_lines(&view->cache->sources, replay->setup.build, replay->source.report->place);
    source->lines.count = 0;
    if (source->text.count)
        facts_at(source, source->text.count - 1);
    FOR_EACH (row, replay->listing.rows) {
        int at = row->kind == ROW_INSTR ? row_of(view, row->instr) : -1;
        if (at >= 0)
            note_instr(view, facts_at(source, (uint32_t)at), row->instr);
    }
    FOR_EACH (access, replay->source.report->accesses) {
        int at = row_of(view, access->instr);
        if (at >= 0)
            traffic_add(&facts_at(source, (uint32_t)at)->traffic, access);
    }
    return (int)source->lines.count;
}

/* A heading, or code that has no line, goes by the next that has one. */
static int locate(const View *view)
{
    const Instr *instr =
        view->selection.instr ? view->selection.instr : view->selection.block->first;
    while (instr && row_of(view, instr) < 0)
        instr = instr->next;
    return instr ? row_of(view, instr) : -1;
}

static int traffic_width(const View *view)
{
    return view->replay->source.report->accesses.count ? TRAFFIC_WIDTH + 1 : 0;
}

static void draw_fixed(const View *view, Pen *pen, int index)
{
    (void)index;
    pen_format(pen, STYLE_DIM, "line %s %s", bank_name(view->selection.bank),
               traffic_width(view) ? "stores and reloads at the end" : "");
}

static void draw_row(const View *view, Pen *pen, int row)
{
    const SourceView *source = source_of(view);
    const LineFacts *line = &source->lines.items[row];
    pen_format(pen, line->instr ? STYLE_LABEL : STYLE_DIM, "%4d", row + 1);
    if (line->instr)
        write_pressure(pen, line->live, replay_budget(view->replay, view->selection.bank), 4);
    else
        pen_skip(pen, 5);
    Pen text = pen_split(pen, pen_room(pen) - traffic_width(view) - 1);
    pen_skip(pen, 1);
    write_traffic(pen, line->traffic);
    if ((uint32_t)row >= source->text.count)
        return;
    Lines code = source->text.items[row];
    code = view->port.rect.width < NARROW_BELOW ? line_trimmed(code) : code;
    pen_bytes(&text, line->instr ? STYLE_TEXT : STYLE_DIM, code.start,
              (size_t)(code.end - code.start));
}

static Wish go_to(const View *view, const Instr *instr)
{
    if (!instr)
        return (Wish){0};
    return (Wish){.kind = WISH_INSTR,
                  .number = listing_row(&view->replay->listing, instr->block, instr),
                  .then = THEN_RAISE,
                  .pane = PANE_CODE};
}

static Wish select_line(const View *view, int row)
{
    return go_to(view, source_of(view)->lines.items[row].instr);
}

static Wish open_line(const View *view, int row)
{
    if (!source_of(view)->lines.items[row].instr)
        return (Wish){.message = "This line has no code."};
    Wish wish = locate(view) == row ? (Wish){.pane = PANE_CODE} : select_line(view, row);
    wish.then = THEN_FOCUS;
    return wish;
}

/* Goes round the line's instructions. */
static Wish move_sideways(const View *view, int direction)
{
    const Listing *listing = &view->replay->listing;
    uint32_t count = listing->rows.count;
    uint32_t at = view_row(view);
    for (uint32_t tried = 0; tried < count; tried++) {
        at = (at + count + (uint32_t)direction) % count;
        const Row *row = &listing->rows.items[at];
        if (row->kind == ROW_INSTR && row_of(view, row->instr) == view->port.cursor)
            return go_to(view, row->instr);
    }
    return (Wish){0};
}

static void caption(const View *view, Text *out)
{
    SourcePlace place = view->replay->source.report->place;
    place.line = (uint32_t)view->port.cursor + 1;
    place_describe(out, place);
    text_add(out, source_of(view)->text.count ? "" : ", not found");
}

const Pane source_pane = {
    .title = "Source",
    .extras = EXTRA_SOURCE,
    .memory_size = sizeof(SourceView),
    .forget = forget,
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 1,
    .draw_fixed = draw_fixed,
    .select = select_line,
    .open = open_line,
    .move_sideways = move_sideways,
};
