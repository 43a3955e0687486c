#include "views/draw/code_text.h"

#include "analysis/cfg.h"
#include "base/memory.h"
#include "mir/print/print.h"
#include "views/draw/marks.h"

static const Style highlight_styles[HIGHLIGHT_KINDS] = {
    [HIGHLIGHT_OPCODE] = STYLE_OPCODE,     [HIGHLIGHT_VIRTUAL] = STYLE_VIRTUAL,
    [HIGHLIGHT_PHYSICAL] = STYLE_PHYSICAL, [HIGHLIGHT_CLASS] = STYLE_KEYWORD,
    [HIGHLIGHT_KEYWORD] = STYLE_KEYWORD,   [HIGHLIGHT_NUMBER] = STYLE_NUMBER,
    [HIGHLIGHT_BLOCK] = STYLE_LABEL,       [HIGHLIGHT_STACK] = STYLE_LABEL,
    [HIGHLIGHT_SYMBOL] = STYLE_LABEL,      [HIGHLIGHT_MEMORY] = STYLE_DIM,
    [HIGHLIGHT_COMMENT] = STYLE_DIM,
};

/* A line on its way to the screen. */
typedef struct {
    const View *view;
    const Replay *replay;
    const Instr *instr; /* NULL if there is only the text */
    const char *text;
} Line;

static bool spells(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

static const Operand *operand_spelled(const Line *line, const char *text, size_t length)
{
    if (line->instr)
        FOR_OPERANDS (op, line->instr)
            if (op->kind == OPERAND_REG && op->reg &&
                (spells(reg_name(line->replay->fn, op->reg).text, text, length) ||
                 spells(replay_name(line->replay, op->reg).text, text, length)))
                return op;
    return NULL;
}

/* A def of an assigned register also says where it is: `%7:v3`. */
static void write_register_span(Pen *pen, const Line *line, const HighlightSpan *span)
{
    const char *text = line->text + span->start;
    size_t length = span->end - span->start;
    const Operand *op = operand_spelled(line, text, length);
    bool ours = op && line->replay == line->view->replay;
    Style style = ours && operand_concerns(op, line->view->selection.reg)
                      ? STYLE_SELECTED
                      : highlight_styles[span->kind];
    Reg phys = *text == '$' ? phys_by_name(text + 1, length - 1) : REG_NONE;
    if (ours)
        pen->link = link_to(LINK_REGISTER, op->was ? op->was : op->reg);
    if (phys)
        pen_write(pen, style, phys_short_name(phys).text);
    else
        pen_bytes(pen, style, text, length);
    pen->link = (Link){0};
    const Vreg *vreg = op ? replay_vreg(line->replay, op->reg) : NULL;
    if (vreg && vreg_location(vreg) && operand_is_def(op) && !span->start && text[length] != '.')
        pen_format(pen, STYLE_PHYSICAL, ":%s", phys_short_name(vreg->phys).text);
}

static void write_line(Pen *pen, const Line *line, size_t length)
{
    HighlightSpans spans = {0};
    highlight_line(line->view->cache->highlighter, line->text, length, &spans);
    size_t at = 0;
    FOR_EACH (span, spans) {
        pen_bytes(pen, STYLE_TEXT, line->text + at, span->start - at);
        if (span->kind == HIGHLIGHT_VIRTUAL || span->kind == HIGHLIGHT_PHYSICAL) {
            write_register_span(pen, line, span);
        } else {
            bool place = span->kind == HIGHLIGHT_BLOCK && line->text[span->start] == '%';
            pen->link = link_to(place || span->kind == HIGHLIGHT_STACK ? LINK_WORD : LINK_NONE, 0);
            pen_bytes(pen, highlight_styles[span->kind], line->text + span->start,
                      span->end - span->start);
            pen->link = (Link){0};
        }
        at = span->end;
    }
    pen_bytes(pen, STYLE_TEXT, line->text + at, length - at);
    vec_free(spans);
}

/* Several zeros at the end are offsets and modifiers that are not in use. */
static void write_shortened(Pen *pen, const Line *line)
{
    static const char zero[] = ", 0";
    const size_t width = strlen(zero);
    size_t whole = strlen(line->text);
    size_t length = whole;
    while (length >= width && memcmp(line->text + length - width, zero, width) == 0)
        length -= width;
    bool shortened = whole - length > width;
    write_line(pen, line, shortened ? length : whole);
    if (shortened)
        pen_write(pen, STYLE_DIM, ", …");
}

/* A source can be a register, so it has a class. A modifier has none. */
static bool is_unused_modifier(const Replay *replay, const Operand *op)
{
    return op->kind == OPERAND_IMM && !op->imm &&
           operand_position(op) < op->instr->opcode->operand_count &&
           !opcode_operand_class(op->instr->opcode, operand_position(op), &replay->fn->subtarget);
}

/* Prints the explicit sources again, without those modifiers. False if it has none. */
static bool drop_modifiers(Text *text, const Replay *replay, const Instr *instr)
{
    const char *opcode = strstr(text_string(text), instr->opcode->name);
    unsigned unused = 0;
    if (opcode && instr_has(instr, OPCODE_VALU) && !instr_has(instr, OPCODE_ANY_SPILL) &&
        !instr->step)
        FOR_OPERANDS (op, instr)
            unused += is_unused_modifier(replay, op);
    if (unused < 2)
        return false;
    text->count = (uint32_t)((size_t)(opcode - text->items) + strlen(instr->opcode->name));
    const char *separator = " ";
    FOR_OPERANDS (op, instr) {
        if (op->flags & (OPERAND_DEF | OPERAND_IMPLICIT) || is_unused_modifier(replay, op))
            continue;
        text_add(text, separator);
        print_operand(text, replay->fn, op, PRINT_BRIEF);
        separator = ", ";
    }
    text_add(text, " ");
    return true;
}

void write_instr(Pen *pen, const View *view, const Replay *replay, const Instr *instr)
{
    if (view_has_formulas(view)) {
        write_formula(pen, view, replay, instr);
        return;
    }
    Text text = {0};
    print_instr(&text, replay->fn, instr, PRINT_BRIEF);
    bool dropped =
        function_input_kind(replay->fn) != INPUT_ASSEMBLY && drop_modifiers(&text, replay, instr);
    write_shortened(pen, &(Line){view, replay, instr, text_string(&text)});
    if (dropped)
        pen_write(pen, STYLE_DIM, "…");
    text_free(&text);
}

void write_code(Pen *pen, const View *view, const char *text)
{
    write_shortened(pen, &(Line){view, view->replay, NULL, text});
}

static ExecState row_mask(const View *view, const Replay *replay, const Row *row)
{
    const Instr *instr = row->kind == ROW_BOUNDARY && !row->instr ? row->block->last : row->instr;
    if (!instr)
        return exec_at_top(replay->exec, row->block);
    MaskMemo *memo = &view->cache->last_masks[replay == view->rival];
    if (memo->epoch == view->epoch && memo->instr == instr->prev && instr->prev)
        memo->state = exec_after(replay->exec, memo->state, instr->prev);
    else if (memo->epoch != view->epoch || memo->instr != instr)
        memo->state = exec_at(replay->exec, instr);
    memo->instr = instr;
    memo->epoch = view->epoch;
    return instr == row->instr ? memo->state : exec_after(replay->exec, memo->state, instr);
}

void write_row_margin(Pen *pen, const View *view, const Replay *replay, const Row *row)
{
    Mark mark = mask_mark(row_mask(view, replay, row));
    pen_shade(pen, mark.style);
    pen_write(pen, mark.style == STYLE_NO_LANES ? STYLE_ERROR : STYLE_DIM, mark.symbol);
    if (row->kind != ROW_INSTR || !row->instr->step) {
        pen_skip(pen, 1);
        return;
    }
    bool fresh = row->instr->step == replay->trace->position;
    Link link = link_to(replay == view->replay ? LINK_STEP : LINK_NONE, row->instr->step);
    pen_link(pen, STYLE_INSERTED, link, fresh ? "»" : "+");
}

static void write_heading(Pen *pen, const View *view, const Replay *replay, const Row *row)
{
    const Block *block = row->block;
    const Loop *loop = block_facts(replay->fn, block)->loop;
    ExecState mask = row_mask(view, replay, row);
    pen_format(pen, STYLE_HEADING, "bb.%u", block->label);
    if (loop && loop->header == block)
        pen_write(pen, STYLE_KEY, " ↻ loop");
    if (mask.zero == EXEC_ZERO_ALWAYS)
        pen_write(pen, STYLE_WARNING, "  exec is zero until the restore");
    else if (mask.region)
        pen_format(pen, STYLE_DIM, "  in %s", region_kind_name(mask.region->kind));
    FOR_EACH (from, block->predecessors) {
        pen_write(pen, STYLE_DIM, from == block->predecessors.items ? "  ← " : " ");
        write_block(pen, *from);
    }
    FOR_EACH (edge, block->successors) {
        pen_write(pen, STYLE_DIM, edge == block->successors.items ? "  → " : " ");
        write_block(pen, edge->to);
    }
}

static void write_boundary(Pen *pen, const Replay *replay, const Block *block)
{
    Prologue prologue = {0};
    Text why = {0};
    prologue_explain(replay->setup.rule, replay->fn, block, REG_NONE, &prologue);
    prologue_describe_end(&why, &prologue);
    Style style = prologue.hidden_restore ? STYLE_WARNING : STYLE_PROLOGUE;
    pen_write(pen, style, "┄┄ prologue ends");
    /* Masked code that went in at the boundary now ends the prologue, but is not the cause. */
    bool obeyed = prologue.end && prologue.end->step &&
                  replay->trace->steps.items[prologue.end->step].round == ROUND_VGPR;
    if (prologue.hidden_restore && obeyed)
        pen_write(pen, style, " above the exec restore");
    else if (prologue.hidden_restore)
        pen_format(pen, style, ": %s", text_string(&why));
    pen_skip(pen, 1);
    pen_repeat(pen, style, "┄", pen_room(pen));
    text_free(&why);
    prologue_free(&prologue);
}

static void write_finding(Pen *pen, const View *view, const Replay *replay, const Instr *instr)
{
    const Finding *finding = replay_finding_at(replay, instr);
    if (replay == view->replay)
        pen->link = link_to(LINK_FINDING, (uint32_t)(finding - replay->findings->list.items));
    if (instr == finding->instr)
        pen_format(pen, severity_style(finding->severity), " %s %s", finding_mark(finding),
                   finding->summary);
    else
        pen_write(pen, STYLE_WARNING, " ↑ this ended the prologue, above the exec restore");
    pen->link = (Link){0};
}

void write_row(Pen *pen, const View *view, const Replay *replay, const Row *row)
{
    switch (row->kind) {
    case ROW_HEADING:
        write_heading(pen, view, replay, row);
        break;
    case ROW_INSTR:
        pen_write(pen, STYLE_DIM, row->instr->flags & INSTR_BUNDLED_WITH_PREV ? " ╰ " : " ");
        write_instr(pen, view, replay, row->instr);
        break;
    case ROW_BOUNDARY:
        write_boundary(pen, replay, row->block);
        break;
    case ROW_FINDING:
        write_finding(pen, view, replay, row->instr);
        break;
    }
}

void row_search_text(Text *out, const Replay *replay, const Row *row)
{
    switch (row->kind) {
    case ROW_HEADING:
        print_block_heading(out, replay->fn, row->block, 0);
        break;
    case ROW_INSTR:
        print_instr(out, replay->fn, row->instr, PRINT_BRIEF);
        FOR_OPERANDS (op, row->instr)
            if (op->kind == OPERAND_REG && reg_is_physical(op->reg) &&
                !(op->flags & OPERAND_IMPLICIT))
                text_format(out, " %s", phys_short_name(op->reg).text);
        break;
    case ROW_BOUNDARY:
        text_add(out, "prologue ends");
        break;
    case ROW_FINDING:
        text_add(out, replay_finding_at(replay, row->instr)->summary);
        break;
    }
}

void page_instr(Page *page, const View *view, const char *label, const Instr *instr)
{
    Pen *pen = page_line(page);
    pen_write(pen, STYLE_DIM, label);
    if (!instr->block) {
        pen_write(pen, STYLE_DIM, "not in the code at this step");
        return;
    }
    pen->link = link_to_instr(instr);
    pen_format(pen, STYLE_LABEL, "bb.%u", instr->block->label);
    pen->link = (Link){0};
    pen_skip(pen, 1);
    write_instr(pen, view, view->replay, instr);
}
