/* Making a draft, and writing it out. */
#include "reduce/draft.h"

#include "analysis/analyse.h"
#include "analysis/intervals.h"
#include "base/memory.h"
#include "mir/copy.h"
#include "mir/edit.h"
#include "mir/print/print.h"

/* A virtual register's flags are worked out again by whoever reads the file. */
static void clear_liveness_flags(Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                op->flags &=
                    (uint16_t) ~(OPERAND_KILLED | (reg_is_virtual(op->reg) ? OPERAND_DEAD : 0));
}

Draft draft_new(const Function *model, const Role *roles, bool has_table)
{
    Function *fn = function_copy(model);
    clear_liveness_flags(fn);
    return (Draft){.fn = fn,
                   .roles = roles,
                   .old_count = fn->instr_count,
                   .gone = bitset_new(&fn->arena, fn->instr_count),
                   .has_table = has_table};
}

void draft_free(Draft *draft)
{
    function_free(draft->fn);
}

/* ---- Cutting its ties ---- */

static bool matters(const Attribute *attribute)
{
    static const char *const starts[] = {"amdgpu-", "target-", "frame-pointer", "stackrealign",
                                         "optsize", "minsize", "nounwind",      "noreturn"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(attribute->key, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Of two with one key, the first counts here and the last in LLVM. */
static void filter_attributes(Function *fn)
{
    Attribute *kept = ARENA_ARRAY(&fn->arena, Attribute, fn->attributes.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < fn->attributes.count; i++)
        if (matters(&fn->attributes.list[i]) &&
            attribute_value(&fn->attributes, fn->attributes.list[i].key) ==
                fn->attributes.list[i].value)
            kept[count++] = fn->attributes.list[i];
    fn->attributes.list = kept;
    fn->attributes.count = count;
}

/* The same access to no particular object. It keeps what decides whether it may be repeated. */
static const char *anonymous_access(Arena *arena, const MemoryAccess *access)
{
    uint32_t flags = access->flags;
    const char *space = strstr(access->text, "addrspace ");
    return arena_format(
        arena, "(%s%s%s%s%s%s, addrspace %lu)",
        flags & (MEMORY_VOLATILE | MEMORY_ORDERED) ? "volatile " : "",
        flags & (MEMORY_DEREFERENCEABLE | MEMORY_CONSTANT) ? "dereferenceable " : "",
        flags & (MEMORY_INVARIANT | MEMORY_CONSTANT) ? "invariant " : "",
        flags & MEMORY_LOAD ? "load " : "", flags & MEMORY_STORE ? "store " : "",
        access->bytes ? arena_format(arena, "(s%u)", access->bytes * 8) : "unknown-size",
        space ? strtoul(space + strlen("addrspace "), NULL, 10) : 0);
}

static void detach_instr(Function *fn, Instr *instr)
{
    instr->suffix = NULL;
    for (unsigned i = instr->operand_count; i--;)
        if (instr->operands[i].kind == OPERAND_OTHER && instr->operands[i].text[0] == '!')
            instr_remove_operand(fn, instr, i);
    MemoryAccess *memory =
        arena_copy(&fn->arena, instr->memory, instr->memory_count * sizeof *memory);
    for (unsigned i = 0; i < instr->memory_count; i++) {
        if (!memory[i].text || instr_has(instr, OPCODE_ANY_SPILL))
            continue;
        memory[i].text = anonymous_access(&fn->arena, &memory[i]);
        memory[i].frame = NO_FRAME_OBJECT;
    }
    instr->memory = memory;
}

void draft_detach(Draft *draft)
{
    Function *fn = draft->fn;
    filter_attributes(fn);
    FOR_EACH (object, fn->frame)
        (*object)->source = NULL;
    FOR_BLOCKS (block, fn) {
        block->suffix = NULL;
        for (Instr *instr = block->first, *next = NULL; instr; instr = next) {
            next = instr->next;
            if (instr_is_debug(instr))
                instr_remove(fn, instr);
            else
                detach_instr(fn, instr);
        }
    }
}

/* ---- Writing ---- */

/* LLVM's verifier wants each register to be one connected range. */
static void separate_components(Function *fn)
{
    function_analyse(fn);
    for (uint32_t i = 0, count = fn->vregs.count; i < count; i++)
        if (fn->vregs.items[i]->mentions)
            interval_separate_components(fn, fn->vregs.items[i]);
}

/* LLVM 22 cannot read these flags, so they are not printed as a rule. But an input that has them is
 * for a compiler that can. */
static void spell_later_flags(Function *fn)
{
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            const char *words[] = {instr->flags & INSTR_SPLIT_COPY ? "lr-split" : NULL,
                                   instr->flags & INSTR_BB_PROLOG ? "bb-prolog" : NULL};
            for (size_t i = 0; i < COUNT_OF(words); i++)
                if (words[i])
                    instr->prefix = instr->prefix
                                        ? arena_format(&fn->arena, "%s %s", instr->prefix, words[i])
                                        : words[i];
        }
    }
}

static void drop_unused_slots(Function *fn)
{
    FOR_EACH (object, fn->frame)
        (*object)->dead = true;
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (op->kind == OPERAND_FRAME)
                    fn->frame.items[op->imm]->dead = false;
}

/* Without a table, only a def before the `=` can give a register its class, and nothing its flag.
 */
static bool needs_table(const Function *fn)
{
    FOR_EACH (vreg, fn->vregs) {
        bool has_class = !(*vreg)->mentions;
        FOR_MENTIONS (op, fn, (*vreg)->reg)
            has_class |= operand_is_def(op) && !(op->flags & OPERAND_IMPLICIT) &&
                         operand_is_def(op->instr->operands);
        if (!has_class || ((*vreg)->mentions && (*vreg)->wwm))
            return true;
    }
    return false;
}

typedef struct {
    VEC(Vreg *) order;
    Reg *numbers; /* by the old index; REG_NONE until it has its place */
} Renumbering;

static void give_place(Function *fn, Renumbering *renumbering, Reg reg)
{
    if (!reg_is_virtual(reg) || renumbering->numbers[vreg_index(reg)])
        return;
    renumbering->numbers[vreg_index(reg)] = renumbering->order.count | REG_VIRTUAL_BIT;
    vec_push_in(&fn->arena, renumbering->order, function_vreg(fn, reg));
}

/* Numbers the registers that are left without gaps: in their order, or else as they appear. */
static void renumber(Function *fn, bool keeps_order)
{
    Renumbering renumbering = {.numbers = ARENA_ARRAY(&fn->arena, Reg, fn->vregs.count)};
    FOR_EACH (vreg, fn->vregs)
        if (keeps_order && (*vreg)->mentions)
            give_place(fn, &renumbering, (*vreg)->reg);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                give_place(fn, &renumbering, op->reg);
    FOR_EACH (entry, renumbering.order) {
        Vreg *vreg = *entry;
        vreg->reg = renumbering.numbers[vreg_index(vreg->reg)];
        for (Operand *op = vreg->mentions; op; op = op->next_mention)
            op->reg = vreg->reg;
        vreg->hints.count = keeps_order ? vreg->hints.count : 0;
        FOR_EACH (hint, vreg->hints)
            *hint = reg_is_virtual(*hint) ? renumbering.numbers[vreg_index(*hint)] : *hint;
    }
    fn->vregs.items = renumbering.order.items;
    fn->vregs.count = fn->vregs.capacity = renumbering.order.count;
}

void draft_write(Draft *draft, Text *out)
{
    Function *fn = draft->fn;
    separate_components(fn);
    spell_later_flags(fn);
    drop_unused_slots(fn);
    renumber(fn, draft->has_table);
    draft->has_table |= needs_table(fn);
    print_standalone(out, fn, draft->has_table);
}
