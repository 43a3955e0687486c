#include "spills/values.h"

#include "mir/edit.h"
#include "spills/arrays.h"

enum {
    MOST_HOPS = 4 /* from a value through readers that have no line either */
};

struct Values {
    const Function *fn;
    Arena *arena;
    const Build *build;
    SourceFiles files;
    const char **variables;  /* by register */
    SourcePlace *places;     /* by Instr.id */
    uint32_t *last_in_loop;  /* by the index of its header: the highest line of its code */
    SourcePlace *loop_heads; /* likewise */
};

const char *value_kind_name(ValueKind kind)
{
    static const char *const names[VALUE_KIND_COUNT] = {
        [VALUE_HOISTED] = "hoisted", [VALUE_INVARIANT] = "invariant",
        [VALUE_CARRIED] = "carried", [VALUE_BYSTANDER] = "bystander",
        [VALUE_LOADED] = "loaded",   [VALUE_COMPUTED] = "computed"};
    return names[kind];
}

static void note_variable(Arena *arena, Values *values, const Instr *instr)
{
    Text name = {0};
    FOR_OPERANDS (op, instr)
        if (reg_is_virtual(op->reg) && !values->variables[vreg_index(op->reg)] &&
            (name.count || debug_variable_name(&name, values->fn, instr)))
            values->variables[vreg_index(op->reg)] = arena_text(arena, text_string(&name));
    text_free(&name);
}

static SourcePlace last_place(const Values *values, const Block *block)
{
    const Instr *instr = block->last;
    while (instr && !values->places[instr->id].line)
        instr = instr->prev;
    return instr ? values->places[instr->id] : (SourcePlace){0};
}

/* The test that ends an iteration has the line of the loop's own statement. */
static void note_loop_head(Values *values, const Loop *loop)
{
    SourcePlace *head = &values->loop_heads[loop->header->index];
    FOR_EACH (latch, loop->header->predecessors) {
        SourcePlace place = last_place(values, *latch);
        if (place.line && loop_contains(values->fn, loop, *latch) &&
            (!head->line || place.line < head->line))
            *head = place;
    }
    if (!head->line)
        *head = last_place(values, loop->header);
}

static void note_loop_ends(Values *values, const Block *block)
{
    uint32_t last = 0;
    FOR_INSTRS (instr, block)
        if (values->places[instr->id].line > last)
            last = values->places[instr->id].line;
    for (const Loop *loop = block_facts(values->fn, block)->loop; loop; loop = loop->parent)
        if (last > values->last_in_loop[loop->header->index])
            values->last_in_loop[loop->header->index] = last;
}

Values *values_new(Arena *arena, const Function *fn, const Build *build)
{
    Values *values = ARENA_NEW(arena, Values);
    *values = (Values){fn,
                       arena,
                       build,
                       {{0}, {0}},
                       ARENA_ARRAY(arena, const char *, fn->vregs.count),
                       ARENA_ARRAY(arena, SourcePlace, fn->instr_count),
                       ARENA_ARRAY(arena, uint32_t, fn->blocks.count),
                       ARENA_ARRAY(arena, SourcePlace, fn->blocks.count)};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            if (instr_is_debug(instr))
                note_variable(arena, values, instr);
            else
                values->places[instr->id] = instr_place(fn, instr);
        }
        note_loop_ends(values, block);
    }
    FOR_EACH (loop, fn->cfg->loops)
        note_loop_head(values, *loop);
    return values;
}

void values_free(Values *values)
{
    if (values)
        source_files_free(&values->files);
}

SourcePlace loop_place(Values *values, const Loop *loop)
{
    return values->loop_heads[loop->header->index];
}

/* ---- Places ---- */

/* Of its defs or of its uses, the one that runs most often. One with a line comes first. */
static const Instr *busiest_mention(const Values *values, Reg reg, bool defs)
{
    const Function *fn = values->fn;
    const Instr *best = NULL;
    FOR_MENTIONS (op, fn, reg) {
        if (operand_is_def(op) != defs)
            continue;
        int order = !best ? 1
                          : COMPARE(values->places[op->instr->id].line != 0,
                                    values->places[best->id].line != 0);
        if (!order)
            order =
                COMPARE(block_frequency(fn, op->instr->block), block_frequency(fn, best->block));
        if (order > 0)
            best = op->instr;
    }
    return best;
}

/* The instruction that makes its value. A copy has no story of its own, so it is looked through. */
static const Instr *maker(const Values *values, Reg reg)
{
    const Instr *def = busiest_mention(values, reg, true);
    for (int hop = 0; hop < MOST_HOPS && def && instr_is_copy(def) && def->operand_count > 1;
         hop++) {
        Reg source = def->operands[1].reg;
        const Instr *earlier =
            reg_is_virtual(source) ? busiest_mention(values, source, true) : NULL;
        if (!earlier || (values->places[def->id].line && !values->places[earlier->id].line))
            break;
        def = earlier;
    }
    return def;
}

static SourcePlace place_of_use(const Values *values, Reg reg)
{
    for (int hop = 0; hop < MOST_HOPS && reg_is_virtual(reg); hop++) {
        const Instr *use = busiest_mention(values, reg, false);
        if (!use || values->places[use->id].line)
            return use ? values->places[use->id] : (SourcePlace){0};
        reg = operand_is_def(use->operands) ? use->operands[0].reg : REG_NONE;
    }
    return (SourcePlace){0};
}

SourcePlace value_place(const Values *values, Reg reg)
{
    const Instr *def = maker(values, reg);
    return def && values->places[def->id].line ? values->places[def->id]
                                               : place_of_use(values, reg);
}

/* ---- Kinds ---- */

static bool mentioned_in(const Function *fn, Reg reg, const Loop *loop, bool defs)
{
    FOR_MENTIONS (op, fn, reg)
        if (operand_is_def(op) == defs && loop_contains(fn, loop, op->instr->block))
            return true;
    return false;
}

/* LLVM takes the line from what it hoists, and leaves one on what it only sinks or joins. */
static bool was_hoisted(Values *values, const Instr *def, const Loop *loop)
{
    SourcePlace head = loop_place(values, loop);
    SourcePlace own = values->places[def->id];
    if (own.line)
        return own.file == head.file && own.line > head.line &&
               own.line <= values->last_in_loop[loop->header->index];
    bool is_merged = def->suffix && strstr(def->suffix, "debug-location");
    return head.line && !is_merged &&
           instr_has(def, OPCODE_VALU | OPCODE_SALU | OPCODE_VECTOR_MEMORY);
}

static void judge_invariant(Values *values, Reg reg, const Loop *loop, ValueStory *story)
{
    while (loop->parent && !mentioned_in(values->fn, reg, loop->parent, true))
        loop = loop->parent;
    story->loop = loop;
    story->kind = was_hoisted(values, story->def, loop) ? VALUE_HOISTED : VALUE_INVARIANT;
}

static void judge_in_loops(Values *values, Reg reg, const Loop *innermost, ValueStory *story)
{
    const Function *fn = values->fn;
    const Loop *passed = NULL;
    for (const Loop *loop = innermost; loop; passed = loop, loop = loop->parent) {
        if (mentioned_in(fn, reg, loop, true)) {
            if (!range_live_at(&function_vreg(fn, reg)->interval->main, loop->header->start))
                break;
            story->kind = VALUE_CARRIED;
            story->loop = loop;
            return;
        }
        if (mentioned_in(fn, reg, loop, false)) {
            judge_invariant(values, reg, loop, story);
            return;
        }
    }
    if (passed) {
        story->kind = VALUE_BYSTANDER;
        story->loop = passed;
    }
}

/* Only what a loop carries or a load fetches is surely the value that its line assigns. Anything
 * else may be an address or a step on the way. */
static void name_array(Values *values, ValueStory *story)
{
    SourcePlace own = values->places[story->def->id];
    if (!own.line || (story->kind != VALUE_CARRIED && !instr_has(story->def, OPCODE_MAY_LOAD)))
        return;
    SourceLines lines = source_file_lines(&values->files, values->build, own);
    ArrayName array =
        own.line <= lines.count ? array_assigned_at(lines.items, own.line) : (ArrayName){0};
    if (array.name) {
        story->variable = arena_string(values->arena, array.name, array.length);
        story->declared = array.line;
    }
}

ValueStory value_story(Values *values, Reg reg, const Block *block)
{
    ValueStory story = {.kind = VALUE_COMPUTED, .def = maker(values, reg)};
    if (!story.def)
        return story;
    if (instr_has(story.def, OPCODE_MAY_LOAD))
        story.kind = VALUE_LOADED;
    judge_in_loops(values, reg, block_facts(values->fn, block)->loop, &story);
    ValueStory copied = story;
    Reg made = story.def->operands[0].reg;
    if (story.kind == VALUE_COMPUTED && made != reg && reg_is_virtual(made))
        judge_in_loops(values, made, block_facts(values->fn, block)->loop, &copied);
    story = copied.kind == VALUE_CARRIED ? copied : story;
    story.place = value_place(values, reg);
    story.variable = values->variables[vreg_index(reg)];
    name_array(values, &story);
    return story;
}
