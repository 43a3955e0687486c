/* All about the selection, with a link for each thing that it leads to. What was picked last
 * comes first. */
#include "analysis/reserved.h"
#include "mir/print/formula.h"
#include "mir/print/print.h"
#include "mir/vreg_scan.h"
#include "trace/explain.h"
#include "trace/query.h"
#include "views/draw/code_text.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

#include <math.h>

enum {
    MOST_LISTED = 100
};

static void say_how_many_more(Page *page, uint32_t count)
{
    if (count > MOST_LISTED)
        page_prose(page, STYLE_DIM, "and %u more", count - MOST_LISTED);
}

static void write_instr_source(const View *view, Page *page, const Instr *instr)
{
    SourcePlace place = source_of_instr(view->replay->fn, instr);
    if (!place.line)
        return;
    Text text = {0};
    place_describe(&text, place);
    text_add(&text, "  ");
    source_add_line(&text, &view->cache->sources, view->replay->setup.build, place);
    page_verbatim(page, STYLE_LABEL, text_string(&text));
    text_free(&text);
}

static void describe_instr(const View *view, Page *page)
{
    const Instr *instr = view->selection.instr;
    Text text = {0};
    if (instr && view_has_formulas(view))
        print_formula(&text, view->replay->fn, instr, replay_keeps_names(view->replay));
    else if (instr)
        print_instr(&text, view->replay->fn, instr, 0);
    else
        print_block_heading(&text, view->replay->fn, view->selection.block, 0);
    page_line(page);
    page_flow(page, STYLE_TEXT, 2, text_string(&text));
    text_free(&text);
    if (!instr)
        return;
    write_instr_source(view, page, instr);
    if (instr->step)
        page_prose(page, STYLE_INSERTED, "A %s, inserted by step %u%s.", role_name(instr->role),
                   instr->step,
                   step_is_approximate(view->replay->trace, instr->step) ? " (approximate)" : "");
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_REG && op->was)
            page_prose(page, STYLE_DIM, "%s was %s", phys_short_name(op->reg).text,
                       replay_name(view->replay, op->was).text);
    if (instr->entry)
        page_prose(page, STYLE_DIM, "bb.%u, slot " SLOT_FORMAT, instr->block->label,
                   SLOT_ARGS(instr_slot(instr)));
}

/* A virtual register's operands all lie within its range. */
static void list_mentions(const View *view, Page *page, Reg reg)
{
    const Listing *listing = &view->replay->listing;
    const Range *range = reg_is_virtual(reg) ? replay_range(view->replay, reg) : NULL;
    uint32_t first = range ? listing_row_at(listing, range_start(range)) : 0;
    uint32_t last = range ? listing_row_at(listing, range_end(range)) : listing->rows.count - 1;
    uint32_t count = 0;
    for (const Row *row = listing->rows.items + first; row <= listing->rows.items + last; row++) {
        if (row->kind != ROW_INSTR)
            continue;
        bool defines = false;
        bool uses = false;
        FOR_OPERANDS (op, row->instr)
            if (operand_concerns(op, reg))
                *(operand_is_def(op) ? &defines : &uses) = true;
        if ((defines || uses) && ++count <= MOST_LISTED)
            page_instr(page, view, defines ? "def " : "use ", row->instr);
    }
    say_how_many_more(page, count);
}

static void list_names(const View *view, Page *page, const char *label, const Regs *regs)
{
    if (!regs->count)
        return;
    Text names = {0};
    for (uint32_t i = 0; i < regs->count && i < MOST_LISTED; i++)
        text_format(&names, " %s", replay_name(view->replay, regs->items[i]).text);
    pen_write(page_line(page), STYLE_DIM, label);
    page_flow(page, STYLE_TEXT, 2, text_string(&names));
    say_how_many_more(page, regs->count);
    text_free(&names);
}

static void list_relatives(const View *view, Page *page, const Vreg *vreg)
{
    const Replay *replay = view->replay;
    if (vreg->parent && !vreg->step)
        page_prose(page, STYLE_DIM, "cut from %s in the input",
                   replay_name(replay, vreg->parent).text);
    else if (vreg->parent)
        page_prose(page, STYLE_DIM, "cut from %s by step %u",
                   replay_name(replay, vreg->parent).text, vreg->step);
    Regs products = {0};
    for (uint32_t index = vreg_index(vreg->reg) + 1; index < replay->vreg_limit; index++)
        if (replay->births[index].parent == vreg->reg)
            vec_push(products, index | REG_VIRTUAL_BIT);
    list_names(view, page, vreg_is_live(vreg) ? "later cut into" : "cut into", &products);
    vec_free(products);
}

/* Those that hold a register of its bank somewhere in its range. */
static void list_blockers(const View *view, Page *page, const Vreg *vreg)
{
    const Replay *replay = view->replay;
    const Range *range = replay_range(replay, vreg->reg);
    if (!range || vreg->fate >= FATE_REWRITTEN)
        return;
    Regs blockers = {0};
    Bank bank = replay_bank(replay, vreg->reg);
    VregScan scan = vregs_to_scan(replay->fn);
    FOR_EACH (entry, scan) {
        intervals_fetch_ahead(scan, entry);
        const Vreg *other = *entry;
        if (other != vreg && other->fate == FATE_ASSIGNED &&
            replay_bank(replay, other->reg) == bank &&
            range_first_overlap(range, &other->interval->main))
            vec_push(blockers, other->reg);
    }
    list_names(view, page, "interferes with", &blockers);
    vec_free(blockers);
}

static void list_steps(const View *view, Page *page, Reg reg)
{
    const Numbers *steps = &view->replay->register_steps[vreg_index(reg)];
    Text title = {0};
    for (uint32_t i = 0; i < steps->count && i < MOST_LISTED; i++) {
        StepId step = steps->items[i];
        if (view->quiz->on && step > view_step(view))
            break; /* they would give the answers away */
        text_clear(&title);
        text_add(&title, step > view_step(view) ? " (later) " : " ");
        explain_title(&title, view->replay->trace, step);
        Pen *pen = page_line(page);
        pen->link = link_to(LINK_STEP, step);
        pen_format(pen, STYLE_LABEL, "step %u", step);
        pen->link = (Link){0};
        page_flow(page, step > view_step(view) ? STYLE_DIM : STYLE_TEXT, 2, text_string(&title));
    }
    say_how_many_more(page, steps->count);
    text_free(&title);
}

static void describe_virtual(const View *view, Page *page, const Vreg *vreg)
{
    const Function *fn = view->replay->fn;
    Text state = {0};
    text_add(&state, fate_name(vreg->fate));
    if (vreg_location(vreg))
        text_format(&state, " to %s", phys_short_name(vreg->phys).text);
    if (vreg->fate == FATE_SPILLED && vreg->frame != NO_FRAME_OBJECT)
        text_format(&state, " to %%stack.%u", fn->frame.items[vreg->frame]->label);
    if (vreg->stage != STAGE_NEW && !isnan(vreg->weight))
        text_format(&state, ", weight %.3g, stage %s", (double)vreg->weight,
                    stage_name(vreg->stage));
    page_prose(page, STYLE_TEXT, "%s", text_string(&state));
    text_free(&state);
    list_names(view, page, "hints", &vreg->hints);
    list_relatives(view, page, vreg);
    list_steps(view, page, vreg->reg);
    list_mentions(view, page, vreg->reg);
    list_blockers(view, page, vreg);
}

static void describe_physical(const View *view, Page *page, Reg phys)
{
    Reservation reservation = reserved_for(replay_reserved(view->replay), phys);
    if (reservation)
        page_prose(page, STYLE_TEXT, "reserved: %s", reservation_text(reservation));
    Regs holders = {0};
    FOR_EACH (vreg, view->replay->fn->vregs)
        if (vreg_location(*vreg) && phys_overlap((*vreg)->phys, phys))
            vec_push(holders, (*vreg)->reg);
    list_names(view, page, "holds", &holders);
    vec_free(holders);
    list_mentions(view, page, phys);
}

static void describe_register(const View *view, Page *page, Reg reg)
{
    const Vreg *vreg = replay_vreg(view->replay, reg);
    Pen *pen = page_line(page);
    pen_write(pen, STYLE_HEADING, view_name(view, reg).text);
    if (!vreg) {
        describe_physical(view, page, reg);
        return;
    }
    pen_format(pen, STYLE_KEYWORD, " %s%s", vreg->rc ? vreg->rc->name : "generic",
               vreg->wwm ? ", whole wave" : "");
    describe_virtual(view, page, vreg);
}

static void describe_obstacle(const View *view, Page *page, const Obstacle *obstacle,
                              const Vreg *vreg, Reg phys)
{
    const Replay *replay = view->replay;
    switch (obstacle->kind) {
    case OBSTACLE_CLASS:
        page_prose(page, STYLE_TEXT, "It is not in the class %s.", vreg->rc->name);
        break;
    case OBSTACLE_RESERVED:
        page_prose(page, STYLE_TEXT, "It is reserved: %s.",
                   reservation_text(reserved_for(replay_reserved(view->replay), phys)));
        break;
    case OBSTACLE_STRESS:
        page_prose(page, STYLE_TEXT, "--stress-regalloc cuts it from the order.");
        break;
    case OBSTACLE_CALL:
        page_prose(page, STYLE_TEXT, "A call clobbers it:");
        break;
    case OBSTACLE_FIXED:
        page_prose(page, STYLE_TEXT, "The code itself keeps a value in %s, from:",
                   phys_short_name(obstacle->reg).text);
        break;
    case OBSTACLE_VIRTUAL:
        page_prose(page, STYLE_TEXT,
                   "%s (weight %.3g) is there, from:", replay_name(replay, obstacle->reg).text,
                   (double)replay_vreg(replay, obstacle->reg)->weight);
        break;
    }
    const Row *row =
        obstacle->at ? &replay->listing.rows.items[listing_row_at(&replay->listing, obstacle->at)]
                     : NULL;
    if (row && row->instr)
        page_instr(page, view, "  ", row->instr);
    else if (row)
        page_prose(page, STYLE_DIM, "  the top of bb.%u", row->block->label);
}

static void describe_candidate(const View *view, Page *page)
{
    Reg first = view->selection.candidate;
    const Vreg *vreg = replay_vreg(view->replay, view->selection.reg);
    if (!vreg || !vreg->rc || !replay_range(view->replay, vreg->reg)) {
        describe_register(view, page, first);
        return;
    }
    Reg tuple =
        phys_tuple(phys_info(first)->bank, phys_info(first)->index, (vreg->rc->bits + 31U) / 32);
    Reg phys = tuple ? tuple : first;
    page_prose(page, STYLE_HEADING, "Why not %s for %s?", phys_short_name(phys).text,
               replay_name(view->replay, vreg->reg).text);
    Obstacles obstacles = {0};
    if (vreg_location(vreg) != phys)
        query_obstacles(view->replay->fn, vreg->reg, phys, &obstacles);
    for (uint32_t i = 0; i < obstacles.count && i < MOST_LISTED; i++)
        describe_obstacle(view, page, &obstacles.items[i], vreg, phys);
    say_how_many_more(page, obstacles.count);
    if (!obstacles.count)
        page_prose(page, STYLE_GOOD, "%s",
                   vreg_location(vreg) == phys ? "That is where it is."
                                               : "Nothing is in the way at this step.");
    vec_free(obstacles);
}

typedef struct {
    uint64_t epoch;
    Reg reg;
    Grid grid;
} RegisterPage;

static void forget(void *memory)
{
    grid_free(&((RegisterPage *)memory)->grid);
}

/* It stays the same while the cursor moves, and takes a pass over the function to write. */
static void copy_register_page(const View *view, Page *page)
{
    RegisterPage *kept = view->memory;
    if (kept->epoch != view->epoch || kept->reg != view->selection.reg ||
        kept->grid.width != page->grid->width) {
        Page fresh = page_start(&kept->grid, page->grid->width);
        fresh.names = page->names;
        describe_register(view, &fresh, view->selection.reg);
        kept->epoch = view->epoch;
        kept->reg = view->selection.reg;
    }
    for (int y = 0; y < kept->grid.height; y++)
        pen_copy(page_line(page), &kept->grid, y);
}

static void fill(const View *view, Page *page)
{
    const Selection *selection = &view->selection;
    if (selection->subject == SUBJECT_INSTR)
        describe_instr(view, page);
    else if (selection->subject == SUBJECT_CANDIDATE)
        describe_candidate(view, page);
    if (selection->reg) {
        page_gap(page);
        copy_register_page(view, page);
    }
}

const Pane selection_pane = {
    .title = "Selection",
    .extras = EXTRA_QUIZ,
    .memory_size = sizeof(RegisterPage),
    .forget = forget,
    .fill = fill,
};
