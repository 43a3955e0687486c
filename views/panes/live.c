/* "Why so many registers here?": what is live at the cursor, and what it costs in waves. */
#include "base/memory.h"
#include "views/draw/code_text.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

enum {
    MOST_VALUES = 300,
    HORIZON = 2000, /* rows searched in each direction; `d` and `u` go further */
    NAME_WIDTH = 8,
    WORDS_WIDTH = 3,
    PLACE_WIDTH = 9,
    NEXT_USE_WIDTH = 14,
};

/* The rows of a live value's def and next use. */
typedef struct {
    const Row *def, *use;
} Story;

/* The position among `values` of each register, by virtual index or by unit, plus one. */
typedef struct {
    uint16_t *of_virtual, *of_unit;
    Story *stories;
    uint32_t missing;
} Search;

static void note(Search *search, uint16_t position, const Row *row, bool def)
{
    const Row **found = !position ? NULL
                        : def     ? &search->stories[position - 1].def
                                  : &search->stories[position - 1].use;
    if (found && !*found) {
        *found = row;
        search->missing--;
    }
}

static void visit(Search *search, const Row *row, bool def)
{
    if (row->kind != ROW_INSTR || instr_is_debug(row->instr))
        return;
    FOR_OPERANDS (op, row->instr) {
        if (op->kind != OPERAND_REG || operand_is_def(op) != def)
            continue;
        Reg reg = op->was ? op->was : op->reg;
        if (reg_is_virtual(reg))
            note(search, search->of_virtual[vreg_index(reg)], row, def);
        else if (reg)
            FOR_UNITS (unit, reg)
                note(search, search->of_unit[unit], row, def);
    }
}

/* One pass up the code finds the defs, and one down it the uses. The second goes on from the top,
 * since a loop may bring the next use from above. */
static Story *find_stories(const View *view, const LiveValues *values, uint32_t here)
{
    const Listing *listing = &view->replay->listing;
    Search search = {NEW_ARRAY(uint16_t, view->replay->vreg_limit + 1),
                     NEW_ARRAY(uint16_t, unit_count), NEW_ARRAY(Story, values->count + 1),
                     values->count};
    for (uint32_t i = 0; i < values->count; i++) {
        Reg reg = values->items[i].reg;
        if (reg_is_virtual(reg))
            search.of_virtual[vreg_index(reg)] = (uint16_t)(i + 1);
        else
            search.of_unit[phys_info(reg)->first_unit] = (uint16_t)(i + 1);
    }
    for (uint32_t row = here + 1; row-- > 0 && search.missing && here - row < HORIZON;)
        visit(&search, &listing->rows.items[row], true);
    search.missing = values->count;
    for (uint32_t i = 0; i < MIN(listing->rows.count, HORIZON) && search.missing; i++)
        visit(&search, &listing->rows.items[(here + i) % listing->rows.count], false);
    free(search.of_virtual);
    free(search.of_unit);
    return search.stories;
}

/* For a def that lies beyond the horizon. NULL if it is not known. */
static const Row *first_def(const Replay *replay, Reg reg)
{
    const Range *range = reg_is_virtual(reg) ? replay_range(replay, reg) : NULL;
    if (range)
        FOR_EACH (def, range->values)
            if (*def && slot_instr(*def))
                return &replay->listing.rows.items[listing_row_at(&replay->listing, *def)];
    return NULL;
}

static void write_use(Pen *pen, const Row *use, const Row *here, bool searched_all)
{
    if (!use) {
        pen_write(pen, STYLE_DIM, searched_all ? "none" : "not near");
        return;
    }
    pen->link = link_to_instr(use->instr);
    if (use == here)
        pen_write(pen, STYLE_GOOD, "here");
    else
        pen_format(pen, STYLE_LABEL, "bb.%u %+td", use->block->label, use - here);
    pen->link = (Link){0};
}

static void write_value(Pen *pen, const View *view, const LiveValue *value, Story story,
                        const Row *here)
{
    bool searched_all = view->replay->listing.rows.count <= HORIZON;
    write_register(pen, view, value->reg);
    pen_tab(pen, NAME_WIDTH);
    pen_format(pen, STYLE_NUMBER, "%u", value->words);
    pen_tab(pen, NAME_WIDTH + WORDS_WIDTH);
    pen_write(pen, STYLE_PHYSICAL, value->phys ? phys_short_name(value->phys).text : "");
    pen_tab(pen, NAME_WIDTH + WORDS_WIDTH + PLACE_WIDTH);
    write_use(pen, story.use, here, searched_all);
    pen_tab(pen, NAME_WIDTH + WORDS_WIDTH + PLACE_WIDTH + NEXT_USE_WIDTH);
    if (!story.def) {
        pen_write(pen, STYLE_DIM,
                  here - view->replay->listing.rows.items < HORIZON ? "on entry" : "not near");
        return;
    }
    pen->link = link_to_instr(story.def->instr);
    pen_format(pen, STYLE_LABEL, "bb.%u", story.def->block->label);
    pen->link = (Link){0};
    pen_skip(pen, 1);
    if (view->plain)
        write_instr(pen, view, view->replay, story.def->instr);
    else
        pen_write(pen, STYLE_OPCODE, story.def->instr->opcode->name);
}

static void list_values(const View *view, Page *page, const Instr *instr, LiveValues values)
{
    uint32_t total = values.count;
    values.count = MIN(total, MOST_VALUES);
    uint32_t here = listing_row(&view->replay->listing, instr->block, instr);
    Story *stories = find_stories(view, &values, here);
    for (uint32_t i = 0; i < values.count; i++)
        if (!stories[i].def)
            stories[i].def = first_def(view->replay, values.items[i].reg);
    if (total)
        pen_format(page_line(page), STYLE_DIM, "%-*s%-*s%-*s%s", NAME_WIDTH + WORDS_WIDTH,
                   "value size", PLACE_WIDTH, "in", NEXT_USE_WIDTH, "next use", "def");
    for (uint32_t i = 0; i < values.count; i++)
        write_value(page_line(page), view, &values.items[i], stories[i],
                    &view->replay->listing.rows.items[here]);
    if (total > values.count)
        page_prose(page, STYLE_DIM, "and %u more", total - values.count);
    free(stories);
}

typedef struct {
    SourcePlace place;
    uint32_t words;
    Reg first;
} LiveLine;

static int compare_lines(const void *left, const void *right)
{
    const LiveLine *a = left;
    const LiveLine *b = right;
    return a->words != b->words ? COMPARE(b->words, a->words)
                                : COMPARE(a->place.line, b->place.line);
}

static void write_line(Pen *pen, const View *view, const LiveLine *line)
{
    Text text = {0};
    source_add_line(&text, &view->cache->sources, view->replay->setup.build, line->place);
    pen->link = link_to(LINK_REGISTER, line->first);
    if (line->place.line)
        pen_format(pen, STYLE_LABEL, "%4u", line->place.line);
    else
        pen_write(pen, STYLE_DIM, "none");
    pen->link = (Link){0};
    pen_format(pen, STYLE_NUMBER, "%5u  ", line->words);
    pen_write(pen, STYLE_TEXT, text_string(&text));
    text_free(&text);
}

static void list_lines(const View *view, Page *page, const LiveValues *values)
{
    VEC(LiveLine) lines = {0};
    FOR_EACH (value, *values) {
        SourcePlace place = replay_value_place(view->replay, value->reg);
        uint32_t at = 0;
        while (at < lines.count && lines.items[at].place.line != place.line)
            at++;
        if (at == lines.count)
            vec_push(lines, (LiveLine){place, 0, value->reg});
        lines.items[at].words += value->words;
    }
    vec_sort(lines, compare_lines);
    if (lines.count)
        pen_write(page_line(page), STYLE_DIM, "line live");
    FOR_EACH (line, lines)
        write_line(page_line(page), view, line);
    page_gap(page);
    vec_free(lines);
}

static void describe_occupancy(Page *page, const Function *fn, const Pressure *pressure, Bank bank)
{
    unsigned waves = pressure_occupancy(fn, pressure->live);
    unsigned excess = pressure_excess(fn, pressure->live, bank);
    if (excess)
        page_prose(page, STYLE_TEXT, "That allows %u wave%s; %u must go to gain one.", waves,
                   plural(waves), excess);
    else
        page_prose(page, STYLE_TEXT, "That allows %u wave%s; fewer gain none.", waves,
                   plural(waves));
}

static void fill(const View *view, Page *page)
{
    const Selection *selection = &view->selection;
    const Instr *instr = selection->instr ? selection->instr : selection->block->first;
    if (!instr) {
        page_prose(page, STYLE_DIM, "bb.%u is empty.", selection->block->label);
        return;
    }
    Bank bank = selection->bank;
    Pressure pressure = pressure_at(view->replay->pressure, instr);
    unsigned budget = replay_budget(view->replay, bank);
    LiveValues values = {0};
    pressure_live_values(view->replay->pressure, instr, bank, &values);
    uint32_t allocated = 0;
    FOR_EACH (value, values)
        allocated += value->phys || reg_is_physical(value->reg) ? value->words : 0;
    page_prose(page, STYLE_HEADING, "%s here: %u live, %u assigned", bank_plural(bank),
               pressure.live[bank], allocated);
    if (pressure.live[bank] > budget)
        page_prose(page, STYLE_ERROR, "%u over the budget of %u.", pressure.live[bank] - budget,
                   budget);
    describe_occupancy(page, view->replay->fn, &pressure, bank);
    if (view->by_line)
        list_lines(view, page, &values);
    list_values(view, page, instr, values);
    vec_free(values);
}

const Pane live_pane = {.title = "Live", .fill = fill};
