/* CHECK lines that object to a fault and to little else. They name no register and no spill that a
 * correct compile might do without: they find their way by the instructions that every allocation
 * keeps, and forbid something between two of those. */
#include "reduce/script.h"

#include "base/memory.h"
#include "exec/writes.h"
#include "mir/print/print.h"
#include "mir/read/syntax.h"

enum {
    MOST_EARLIER_MENTIONS = 4
};

typedef struct {
    Arena *arena;
    const Function *fn;
    Script script;
    const Block *block; /* whose label was matched last */
    const Instr *at;    /* the last that was matched in it, or NULL */
} Writer;

/* Whether any allocation can be expected to have it, and in this order. */
static bool is_landmark(const Instr *instr)
{
    if (exec_write_of(instr).form != WRITE_NONE)
        return instr->role == ROLE_INPUT;
    return !instr_is_copy(instr) && !instr_is(instr, OP_IMPLICIT_DEF) &&
           !instr_is(instr, OP_KILL) && !instr_is(instr, OP_BUNDLE) &&
           !instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) &&
           !instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR) && !instr_has(instr, OPCODE_ANY_SPILL) &&
           !instr_is_constant(instr) && instr->role == ROLE_INPUT;
}

static bool comes_before(const Instr *a, const Instr *b)
{
    if (a->block != b->block)
        return a->block->index < b->block->index;
    while (a && a != b)
        a = a->next;
    return a != NULL;
}

static void add(Writer *w, DirectiveKind kind, const char *pattern)
{
    vec_push_in(w->arena, w->script, (Directive){kind, pattern});
}

/* It takes in the line's defs, which would otherwise lie in the gap before it. */
static const char *landmark_pattern(Writer *w, const Instr *instr)
{
    const Operand *first = instr->operands;
    if (!instr->operand_count || !operand_is_def(first) || first->flags & OPERAND_IMPLICIT)
        return instr->opcode->name;
    const char *result = reg_is_exec(first->reg) ? phys_name(first->reg).text : "{{.*}}";
    return arena_format(w->arena, "%s = %s%s", result, instr->prefix ? "{{.*}}" : "",
                        instr->opcode->name);
}

static void enter_block(Writer *w, const Block *block)
{
    if (w->block == block)
        return;
    add(w, DIRECTIVE_CHECK, arena_format(w->arena, "bb.%u:", block->index));
    w->block = block;
    w->at = NULL;
}

/* Matches all the way to `target`, past the instructions on the way that look like it. */
static void match(Writer *w, const Instr *target, const char *pattern)
{
    enter_block(w, target->block);
    if (w->at == target)
        return;
    for (const Instr *instr = w->at ? w->at->next : w->block->first; instr != target;
         instr = instr->next)
        if (opcode_starts(instr, target->opcode->name) && is_landmark(instr))
            add(w, DIRECTIVE_CHECK, landmark_pattern(w, instr));
    add(w, DIRECTIVE_CHECK, pattern ? pattern : landmark_pattern(w, target));
    w->at = target;
}

/* ---- Gaps ---- */

typedef bool (*Bound)(const Instr *instr);

static bool changes_lanes(const Instr *instr)
{
    return exec_write_of(instr).form != WRITE_NONE && is_landmark(instr);
}

/* Matches the last bound above `instr`, unless the script is past that already. */
static void open_gap(Writer *w, const Instr *instr, Bound is_bound)
{
    enter_block(w, instr->block);
    const Instr *above = instr->prev;
    while (above != w->at && !is_bound(above))
        above = above->prev;
    if (above)
        match(w, above, NULL);
}

static void close_gap(Writer *w, const Instr *instr, Bound is_bound)
{
    const Instr *below = instr->next;
    while (below && !is_bound(below))
        below = below->next;
    if (below)
        add(w, DIRECTIVE_CHECK, landmark_pattern(w, below));
    else if (block_next(w->fn, instr->block))
        enter_block(w, block_next(w->fn, instr->block));
}

/* ---- A register that must be left alone ---- */

/* The instruction, with `name` in place of word `word` of that operand. */
static const char *operand_pattern(Writer *w, const Operand *op, Reg word, const char *name)
{
    const Instr *instr = op->instr;
    Text text = {0};
    if (!operand_is_def(op)) {
        text_format(&text, "%s ", instr->opcode->name);
        for (unsigned i = instr->opcode->def_count; i < operand_position(op); i++)
            text_add(&text, "{{[^,]*}}, ");
        text_add(&text, "{{[a-z ]*}}");
    }
    text_add(&text, "$");
    for (unsigned i = phys_info(op->reg)->index; i < phys_info(word)->index; i++)
        text_add(&text, "{{[a-z0-9]+}}_");
    text_add(&text, name);
    if (operand_is_def(op))
        text_format(&text, "{{.*}} = {{.*}}%s", instr->opcode->name);
    const char *pattern = arena_text(w->arena, text_string(&text));
    text_free(&text);
    return pattern;
}

static const char capture[] = "[[REG:[a-z]+[0-9]+]]";

/* Its first operand that names a part of `written`, which `*word` is then set to. */
static const Operand *mention_of(const Instr *instr, Reg written, bool uses_only, Reg *word)
{
    FOR_OPERANDS (op, instr) {
        bool is_printable = !operand_is_def(op) || (op == instr->operands && !uses_only);
        if (!reg_is_physical(op->reg) || !phys_overlap(op->reg, written) || !is_printable)
            continue;
        *word = unit_register(MAX(phys_info(op->reg)->first_unit, phys_info(written)->first_unit));
        return op;
    }
    return NULL;
}

/* Nothing that runs under the write's mask may define the register that `holder` names. */
static Script keep_clear(Writer w, const Operand *holder, Reg word, const Instr *write)
{
    match(&w, holder->instr, operand_pattern(&w, holder, word, capture));
    open_gap(&w, write, changes_lanes);
    add(&w, DIRECTIVE_NOT, "[[REG]]{{(_.*)?}} =");
    close_gap(&w, write, changes_lanes);
    return w.script;
}

/* The read may not name the register that the write, which comes first, defines. */
static Script keep_apart(Writer w, const Instr *write, const Operand *read, Reg word)
{
    match(&w, write, operand_pattern(&w, write->operands, word, capture));
    open_gap(&w, read->instr, is_landmark);
    add(&w, DIRECTIVE_NOT, operand_pattern(&w, read, word, "[[REG]]{{[^0-9]|$}}"));
    close_gap(&w, read->instr, is_landmark);
    return w.script;
}

static const Instr *previous_in_text(const Function *fn, const Instr *instr)
{
    const Instr *previous = instr->prev;
    for (uint32_t index = instr->block->index; !previous && index--;)
        previous = fn->blocks.items[index]->last;
    return previous;
}

static void add_register_scripts(Scripts *scripts, Writer w, const Instr *write,
                                 const Finding *error)
{
    const FindingPart *part = finding_part(error, PART_READ);
    const Instr *read = part ? part->instr : NULL;
    Reg written =
        write->operand_count && operand_is_def(write->operands) ? write->operands->reg : 0;
    if (!reg_is_physical(written) || phys_info(written)->bank == BANK_SPECIAL)
        return;
    Reg word = REG_NONE;
    const Operand *use =
        read && read != write && is_landmark(read) ? mention_of(read, written, true, &word) : NULL;
    if (use && comes_before(read, write))
        vec_push_in(w.arena, *scripts, keep_clear(w, use, word, write));
    else if (use && is_landmark(write))
        vec_push_in(w.arena, *scripts, keep_apart(w, write, use, word));
    /* What sleeping lanes keep in a register is likely to be what the code last had there. */
    unsigned left = error->kind == FINDING_CLOBBERED_LANES ? MOST_EARLIER_MENTIONS : 0;
    for (const Instr *instr = previous_in_text(w.fn, write); instr && left;
         instr = previous_in_text(w.fn, instr)) {
        const Operand *holder =
            is_landmark(instr) ? mention_of(instr, written, false, &word) : NULL;
        if (holder && left--)
            vec_push_in(w.arena, *scripts, keep_clear(w, holder, word, write));
    }
}

/* ---- A place where code must not go ---- */

static Script keep_out(Writer w, const Instr *write, Bound is_bound, bool of_any_kind)
{
    open_gap(&w, write, is_bound);
    if (of_any_kind) {
        add(&w, DIRECTIVE_NOT, "SI_SPILL_{{[AV]+[0-9]+}}_");
        add(&w, DIRECTIVE_NOT, "{{[av]gpr[0-9]+}} = COPY");
    }
    if (!of_any_kind || !(instr_is(write, OP_COPY) || instr_has(write, OPCODE_VECTOR_SPILL)))
        add(&w, DIRECTIVE_NOT, write->opcode->name);
    close_gap(&w, write, is_bound);
    return w.script;
}

Scripts scripts_for_error(Arena *arena, const Function *fn, const Finding *error)
{
    Scripts scripts = {0};
    const Writer w = {.arena = arena, .fn = fn};
    const Instr *write = finding_write(error);
    if (!write)
        return scripts;
    bool is_misplaced = error->kind == FINDING_EXEC_ZERO || error->kind == FINDING_LOST_LANES;
    if (is_misplaced)
        vec_push_in(arena, scripts, keep_out(w, write, changes_lanes, true));
    else
        add_register_scripts(&scripts, w, write, error);
    if (!is_landmark(write)) {
        vec_push_in(arena, scripts, keep_out(w, write, changes_lanes, false));
        vec_push_in(arena, scripts, keep_out(w, write, is_landmark, false));
    }
    return scripts;
}

/* ---- One side's own code ---- */

static Lines body_of(const char *printed)
{
    const char *body = strstr(printed, "\nbody:");
    Lines rest = {body ? body + 1 : printed, printed + strlen(printed), 1};
    Lines heading;
    lines_take(&rest, &heading);
    return rest;
}

/* The next label or instruction, without memory operands. NULL at the end. */
static const char *next_code(Arena *arena, Lines *rest, bool *follows_code)
{
    *follows_code = true;
    for (Lines line; lines_take(rest, &line); *follows_code = false) {
        line = line_trimmed(line);
        const char *memory = lines_find(line, " :: ");
        if (line.start < line.end && !line_starts(line, "successors:") &&
            !line_starts(line, "liveins:") && !line_starts(line, "..."))
            return arena_string(arena, line.start,
                                (size_t)((memory ? memory : line.end) - line.start));
    }
    return NULL;
}

static bool is_label(const char *line)
{
    return strncmp(line, "bb.", strlen("bb.")) == 0;
}

Script script_for_difference(Arena *arena, const char *good, const char *bad)
{
    Lines rests[SIDES] = {body_of(good), body_of(bad)};
    Writer w = {.arena = arena};
    bool differs = false;
    bool follows_code = false;
    bool ignored = false;
    for (const char *line; (line = next_code(arena, &rests[0], &follows_code));) {
        const char *other = next_code(arena, &rests[1], &ignored);
        bool is_next = follows_code && !is_label(line);
        bool parts_here = !differs && (!other || strcmp(line, other) != 0);
        differs |= parts_here;
        w.script.count = is_label(line) && !differs ? 0 : w.script.count;
        /* At either end of a block, a CHECK would pass over what the other side has there. */
        if (parts_here && !is_next && other && !is_label(other))
            add(&w, DIRECTIVE_NOT, other);
        add(&w, is_next ? DIRECTIVE_NEXT : DIRECTIVE_CHECK, line);
        if (is_label(line) && differs)
            break;
    }
    return w.script;
}
