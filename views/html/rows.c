/* The code, as the rows of the listing. */
#include "mir/print/formula.h"
#include "mir/print/print.h"
#include "views/draw/marks.h"
#include "views/html/recorder.h"

enum {
    ROW_KINDS = ROW_FINDING + 1
};

uint32_t row_key(const Row *row)
{
    bool of_block = row->kind == ROW_HEADING || row->kind == ROW_BOUNDARY;
    return (of_block ? row->block->index : row->instr->id) * ROW_KINDS + row->kind;
}

static void add_source(Recorder *recorder, const Instr *instr)
{
    SourcePlace place = source_of_instr(recorder->replay->fn, instr);
    if (!place.line || instr_is_debug(instr))
        return;
    place_describe(&recorder->words, place);
    text_add(&recorder->words, "  ");
    source_add_line(&recorder->words, &recorder->sources, recorder->replay->setup.build, place);
}

/* After the `:$` of a def, the page puts the register that the value has at each step. */
static void add_formula_words(void *context, FormulaPart part, const char *text)
{
    text_add(&((Recorder *)context)->words, part == FORMULA_LOCATION ? ":$" : text);
}

/* The page drops the `$`. */
static void add_formula_register(void *context, const Operand *op, Reg shown)
{
    (void)op;
    Recorder *recorder = context;
    text_format(&recorder->words, "%s%s", reg_is_virtual(shown) ? "" : "$",
                replay_name(recorder->replay, shown).text);
}

static void draft_instr(Recorder *recorder, const Instr *instr)
{
    Tables *tables = &recorder->tables;
    text_add(&recorder->words, instr->flags & INSTR_BUNDLED_WITH_PREV ? "    " : "  ");
    print_instr(&recorder->words, recorder->replay->fn, instr, PRINT_NO_ANNOTATIONS);
    draft_number(tables, take_words(recorder));
    add_source(recorder, instr);
    draft_number(tables, take_words(recorder));
    draft_number(tables, instr->step);
    /* Assembly has none: the order of its operands is not that of MIR. */
    if (function_input_kind(recorder->replay->fn) != INPUT_ASSEMBLY)
        formula_write(&(FormulaWriter){add_formula_words, add_formula_register, recorder,
                                       replay_keeps_names(recorder->replay)},
                      recorder->replay->fn, instr);
    draft_number(tables, take_words(recorder));
}

static void draft_finding(Recorder *recorder, const Instr *instr)
{
    const Finding *finding = replay_finding_at(recorder->replay, instr);
    draft_text(&recorder->tables, instr == finding->instr
                                      ? finding->summary
                                      : "this ended the prologue, above the exec restore");
    draft_number(&recorder->tables, finding->severity);
}

static void record_row(Recorder *recorder, const Row *row, ExecState mask)
{
    Tables *tables = &recorder->tables;
    draft_text(tables, mask_mark(mask).symbol);
    switch (row->kind) {
    case ROW_HEADING:
        text_format(&recorder->words, "bb.%u:", row->block->label);
        draft_number(tables, take_words(recorder));
        break;
    case ROW_INSTR:
        draft_instr(recorder, row->instr);
        break;
    case ROW_BOUNDARY:
        draft_text(tables, "prologue ends");
        break;
    case ROW_FINDING:
        draft_finding(recorder, row->instr);
        break;
    }
    draft_store(tables, TABLE_ROWS, row_key(row));
}

void record_code(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    ExecState mask = {0};
    FOR_EACH (row, replay->listing.rows) {
        if (row->kind == ROW_HEADING)
            mask = exec_at_top(replay->exec, row->block);
        ExecState above = mask;
        if (row->kind == ROW_INSTR)
            mask = exec_after(replay->exec, mask, row->instr);
        record_row(recorder, row, above);
        if (row != &vec_last(replay->listing.rows))
            draft_number(&recorder->tables, row_key(row + 1));
        draft_store(&recorder->tables, TABLE_ORDER, row_key(row));
    }
}

/* As differences from the instruction above, since a spill lowers a long run of rows alike. */
void record_pressure(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    Pressure above = {0};
    FOR_EACH (row, replay->listing.rows) {
        if (row->kind != ROW_INSTR)
            continue;
        Pressure here = pressure_at(replay->pressure, row->instr);
        for (Bank bank = 0; bank < BANK_COUNT; bank++)
            draft_number(&recorder->tables, (int64_t)here.live[bank] - above.live[bank]);
        draft_store(&recorder->tables, TABLE_PRESSURE, row_key(row));
        above = here;
    }
}
