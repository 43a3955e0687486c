#include "tests/trace/fingerprint.h"

#include "base/memory.h"

static void add_words(uint64_t *hash, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *hash = (*hash ^ *hash >> 32 ^ words[i]) * 0x9E3779B97F4A7C15U + 1;
}

/* Field by field, since padding and the operand lists are not journalled. */
#define ADD(hash, ...)                                                                             \
    add_words((hash), (const uint64_t[]){__VA_ARGS__},                                             \
              sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static uint64_t at(const void *address)
{
    return (uintptr_t)address;
}

static void add_regs(uint64_t *hash, const Regs *regs)
{
    ADD(hash, regs->count);
    FOR_EACH (reg, *regs)
        ADD(hash, *reg);
}

static void add_range(uint64_t *hash, const Range *range)
{
    ADD(hash, range->lanes, range->segments.count, range->values.count);
    FOR_EACH (segment, range->segments)
        ADD(hash, at(segment->start), at(segment->end), segment->value);
    FOR_EACH (def, range->values)
        ADD(hash, at(*def));
}

static void add_instr(uint64_t *hash, const Instr *instr)
{
    ADD(hash, at(instr), at(instr->prev), at(instr->block), at(instr->entry), at(instr->opcode),
        at(instr->memory), instr->memory_count, at(instr->prefix), at(instr->suffix), instr->step,
        instr->flags, instr->role);
    FOR_OPERANDS (op, instr) {
        ADD(hash, op->kind, op->flags, op->subreg, op->tied, op->reg, op->was, at(op->instr));
        if (op->kind != OPERAND_REG)
            ADD(hash, (uint64_t)op->imm, at(op->text));
    }
}

static void add_code(uint64_t *hash, const Function *fn)
{
    FOR_BLOCKS (block, fn) {
        ADD(hash, at(block->last));
        FOR_INSTRS (instr, block)
            add_instr(hash, instr);
    }
}

static void add_numbering(uint64_t *hash, const Function *fn)
{
    const Entry *first = fn->blocks.count ? slot_entry(fn->blocks.items[0]->start) : NULL;
    for (const Entry *entry = first; entry; entry = entry->next) {
        ADD(hash, at(entry->prev), at(entry->instr), at(entry->block));
        for (int kind = 0; kind < SLOT_KINDS; kind++)
            ADD(hash, entry->points[kind].number);
    }
}

static void add_live_ins(uint64_t *hash, const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_EACH (live_in, block->live_ins)
            ADD(hash, block->index, live_in->reg, live_in->lanes);
}

static void add_registers(uint64_t *hash, const Function *fn)
{
    FOR_EACH (entry, fn->vregs) {
        const Vreg *vreg = *entry;
        uint32_t weight = 0;
        memcpy(&weight, &vreg->weight, sizeof weight);
        ADD(hash, vreg->reg, vreg->label, at(vreg->rc), vreg->wwm, vreg->remat_source, weight,
            vreg->fate, vreg->stage, vreg->cascade, vreg->priority, vreg->phys,
            (uint64_t)vreg->frame, vreg->parent, vreg->original, vreg->step);
        add_regs(hash, &vreg->hints);
    }
}

static void add_intervals(uint64_t *hash, const Function *fn)
{
    FOR_EACH (vreg, fn->vregs) {
        const Interval *interval = (*vreg)->interval;
        ADD(hash, at(interval));
        if (!interval)
            continue;
        add_range(hash, &interval->main);
        FOR_SUBRANGES (sub, interval)
            add_range(hash, sub);
    }
}

static void add_fixed_ranges(uint64_t *hash, const Function *fn)
{
    for (Unit unit = 0; unit < unit_count; unit++) {
        if (!fn->unit_ranges[unit])
            continue;
        ADD(hash, unit);
        add_range(hash, fn->unit_ranges[unit]);
    }
}

static void add_frame(uint64_t *hash, const Function *fn)
{
    FOR_EACH (entry, fn->frame) {
        const FrameObject *object = *entry;
        ADD(hash, object->label, object->size, object->alignment, object->spill_slot,
            object->sgpr_spill, object->dead, object->step, object->owner,
            (uint64_t)object->merged_into);
        add_range(hash, &object->lifetime);
        FOR_EACH (lane, object->lanes)
            ADD(hash, lane->carrier, lane->lane);
    }
}

static void add_info(uint64_t *hash, const Function *fn)
{
    const FunctionInfo *info = &fn->info;
    ADD(hash, info->has_calls, info->has_spilled_sgprs, info->has_spilled_vgprs,
        info->max_alignment, info->stack_size, info->occupancy, info->scratch_rsrc,
        info->stack_pointer, info->frame_pointer, info->long_branch, info->sgpr_for_exec_copy,
        info->vgpr_for_agpr_copy);
    add_regs(hash, &info->wwm_reserved);
    add_regs(hash, &info->spill_phys_vgprs);
    add_regs(hash, &info->wwm_pool);
}

static const struct {
    const char *name;
    void (*add)(uint64_t *hash, const Function *fn);
} parts[FINGERPRINT_PARTS] = {
    {"code", add_code},           {"numbering", add_numbering}, {"live-ins", add_live_ins},
    {"registers", add_registers}, {"intervals", add_intervals}, {"fixed ranges", add_fixed_ranges},
    {"frame", add_frame},         {"function info", add_info},
};

Fingerprint fingerprint_of(const Function *fn)
{
    Fingerprint print = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i].add(&print.parts[i], fn);
    return print;
}

const char *fingerprint_difference(const Fingerprint *a, const Fingerprint *b)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (a->parts[i] != b->parts[i])
            return parts[i].name;
    return NULL;
}
