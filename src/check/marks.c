/* MIR says where each register's value ends. A read past that point is what a lost reload leaves
 * when the register still holds some older value. Stale marks do the same, so it is a warning. */
#include "analysis/reserved.h"
#include "base/memory.h"
#include "check/checker.h"
#include "mir/read/module.h"

typedef struct {
    Checker *c;
    const uint8_t *reserved;
    uint32_t *live;      /* by Unit: it has a value if this is `stamp` */
    const Instr **ended; /* by Unit: the last instruction that ended its value, or NULL */
    uint32_t stamp;
} Marks;

static bool has_value(const Marks *m, Reg phys)
{
    if (phys_info(phys)->bank == BANK_SPECIAL ||
        reserved_for(m->reserved, phys) > RESERVED_OVER_BUDGET)
        return true;
    FOR_UNITS (unit, phys)
        if (m->live[unit] == m->stamp)
            return true;
    return false;
}

static void report(const Marks *m, const Operand *read)
{
    Checker *c = m->c;
    const Instr *end = m->ended[phys_info(read->reg)->first_unit];
    end = end && end->block == read->instr->block ? end : NULL;
    Finding *finding =
        finding_add(c, SEVERITY_WARNING, FINDING_UNWRITTEN, read->instr,
                    "%s is read where it has no live value", phys_name(read->reg).text);
    finding_tell(c, finding,
                 "%s, and nothing writes it before the read. Either a write is missing, or the "
                 "file's liveness is stale.",
                 end ? "Its value is marked as ending" : "It is not among the block's liveins");
    finding_add_part(c, finding, PART_DEFINITION, end, "the end of its last value");
    finding_add_part(c, finding, PART_READ, read->instr, "the read");
}

static void set_live(Marks *m, const Operand *op, bool live)
{
    FOR_UNITS (unit, op->reg) {
        m->live[unit] = live ? m->stamp : 0;
        m->ended[unit] = live ? NULL : op->instr;
    }
}

/* Within a bundle, a kill holds only from the bundle's end, so it is left out. */
static void step(Marks *m, const Instr *instr)
{
    bool bundled = instr_is_bundled(instr);
    FOR_OPERANDS (op, instr)
        if (reg_is_physical(op->reg) && !bundled && (op->flags & (OPERAND_KILLED | OPERAND_DEAD)))
            set_live(m, op, false);
    FOR_OPERANDS (op, instr)
        if (reg_is_physical(op->reg) && operand_is_def(op) &&
            (bundled || !(op->flags & OPERAND_DEAD)))
            set_live(m, op, true);
}

/* A tuple is stored word by word, with its undefined parts, and each store then names all of it. */
static bool is_part_of_named_tuple(const Operand *read)
{
    FOR_OPERANDS (op, read->instr)
        if ((op->flags & OPERAND_IMPLICIT) && reg_is_physical(op->reg) && op->reg != read->reg &&
            phys_overlap(op->reg, read->reg))
            return true;
    return false;
}

static bool reads_nothing(const Marks *m, const Operand *op)
{
    bool is_real =
        !(op->flags & OPERAND_IMPLICIT) || instr_has(op->instr, OPCODE_CALL | OPCODE_RETURN);
    return reg_is_physical(op->reg) && operand_is_use(op) && !(op->flags & OPERAND_UNDEF) &&
           is_real && !has_value(m, op->reg) && !is_part_of_named_tuple(op);
}

/* True if it found a fault. */
static bool check_block(Marks *m, const Block *block)
{
    m->stamp++;
    FOR_EACH (live_in, block->live_ins)
        if (reg_is_physical(live_in->reg))
            FOR_UNITS (unit, live_in->reg)
                if (phys_unit_lanes(live_in->reg, unit) & live_in->lanes)
                    m->live[unit] = m->stamp;
    FOR_INSTRS (instr, block) {
        if (instr_has(instr, OPCODE_DEBUG))
            continue;
        FOR_OPERANDS (op, instr) {
            if (reads_nothing(m, op)) {
                report(m, op);
                return true;
            }
        }
        step(m, instr);
    }
    return false;
}

void check_marks(Checker *c)
{
    /* A dump does not say which registers are reserved, and those are never marked. */
    if (function_input_kind(c->fn) != INPUT_MIR)
        return;
    Marks m = {.c = c,
               .reserved = reserved_compute(&c->arena, c->fn),
               .live = ARENA_ARRAY(&c->arena, uint32_t, unit_count),
               .ended = ARENA_ARRAY(&c->arena, const Instr *, unit_count)};
    /* Code that is written by hand often has no liveins. */
    FOR_EACH (block, c->fn->cfg->reverse_post_order)
        if ((*block)->live_ins.count && pace_goes_on(&c->pace, (*block)->live_ins.count) &&
            check_block(&m, *block))
            return;
}
