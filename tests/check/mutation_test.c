/* Breaks correct allocations in ways that are wrong by construction. What makes a mutant wrong is
 * read from the code's order and the allocator's own record of which value each operand was. */
#include "alloc/alloc.h"
#include "check/check.h"
#include "mir/read/module.h"
#include "tests/check/random_kernel.h"

#include <stdio.h>

enum {
    KERNELS = 60,
    MUTANTS_PER_KERNEL = 6,
    FEWEST_MUTANTS = 30,
};

/* Tries to mutate at `instr`. False, with nothing changed, if that would not surely be wrong. */
typedef bool (*Mutation)(Function *fn, Instr *instr);

static bool is_store(const Instr *instr)
{
    return instr_has(instr, OPCODE_VECTOR_SPILL) && instr_has(instr, OPCODE_MAY_STORE);
}

static bool is_reload(const Instr *instr)
{
    return instr_has(instr, OPCODE_VECTOR_SPILL) && instr_has(instr, OPCODE_MAY_LOAD);
}

/* The register of the input that an operand descends from, or REG_NONE. */
static Reg value_of(const Function *fn, const Operand *op)
{
    Reg reg = op->was;
    while (reg && function_vreg(fn, reg)->parent)
        reg = function_vreg(fn, reg)->parent;
    return reg && !function_vreg(fn, reg)->step ? reg : REG_NONE;
}

static bool hold_different_values(const Function *fn, const Operand *a, const Operand *b)
{
    return value_of(fn, a) && value_of(fn, b) && value_of(fn, a) != value_of(fn, b);
}

static Instr *next_in_layout(const Function *fn, const Instr *instr)
{
    const Block *next = block_next(fn, instr->block);
    return instr->next || !next ? instr->next : next->first;
}

static bool is_on_every_path(const Instr *instr)
{
    return instr->block->index % 2 == 0;
}

static void unlink_instr(Instr *instr)
{
    *(instr->prev ? &instr->prev->next : &instr->block->first) = instr->next;
    *(instr->next ? &instr->next->prev : &instr->block->last) = instr->prev;
}

/* The next store to the slot or reload from it, or NULL. */
static Instr *next_access(const Function *fn, const Instr *from, int32_t slot)
{
    Instr *instr = next_in_layout(fn, from);
    while (instr && instr_spill_slot(instr) != slot)
        instr = next_in_layout(fn, instr);
    return instr;
}

/* ---- Mutations ---- */

/* A slot's first store moves to the top of a loop's exit, so the slot is never filled. */
static bool hoist_spill(Function *fn, Instr *store)
{
    Block *block = store->block;
    if (!is_store(store) || block->index == 0 || block->predecessors.count != 1 ||
        !is_on_every_path(store))
        return false;
    int32_t slot = instr_spill_slot(store);
    const Instr *next = next_access(fn, store, slot);
    if (next_access(fn, fn->blocks.items[0]->first, slot) != store || !next || !is_reload(next))
        return false;
    unlink_instr(store);
    store->prev = NULL;
    store->next = block->first;
    block->first = block->first->prev = store;
    return true;
}

static bool is_word_use(const Operand *op)
{
    return operand_is_use(op) && op->was && !(op->flags & (OPERAND_IMPLICIT | OPERAND_UNDEF)) &&
           phys_info(op->reg)->unit_count == 2;
}

/* A use takes the register of a value that the next instruction reads, and so is live. */
static bool rename_use(Function *fn, Instr *instr)
{
    if (instr->step || !instr->next)
        return false;
    FOR_OPERANDS (use, instr) {
        FOR_OPERANDS (other, instr->next) {
            if (!is_word_use(use) || !is_word_use(other) ||
                !hold_different_values(fn, use, other) ||
                phys_info(use->reg)->bank != phys_info(other->reg)->bank ||
                instr_writes_phys(instr, other->reg))
                continue;
            use->reg = other->reg;
            return true;
        }
    }
    return false;
}

/* Another value's store, between a store and its reload, gets the same slot. */
static bool merge_slots(Function *fn, Instr *store)
{
    int32_t slot = instr_spill_slot(store);
    Instr *reload =
        is_store(store) && is_on_every_path(store) ? next_access(fn, store, slot) : NULL;
    if (!reload || !is_reload(reload))
        return false;
    for (Instr *other = store; other != reload; other = next_in_layout(fn, other)) {
        if (other->opcode != store->opcode ||
            !hold_different_values(fn, store->operands, other->operands))
            continue;
        int32_t merged = instr_spill_slot(other);
        FOR_BLOCKS (block, fn)
            FOR_INSTRS (instr, block)
                if (instr_spill_slot(instr) == merged)
                    instr->operands[1].imm = slot;
        return true;
    }
    return false;
}

/* The reload goes, where its register was last used for another value. */
static bool drop_reload(Function *fn, Instr *reload)
{
    bool is_lane_read = instr_is(reload, OP_SI_RESTORE_S32_FROM_VGPR);
    if (!is_reload(reload) && !is_lane_read)
        return false;
    /* A lane read is made after rewriting, so only its user knows which value it is. */
    const Operand *loaded = NULL;
    for (const Instr *user = reload->next; user && !loaded; user = user->next)
        FOR_OPERANDS (op, user)
            if (operand_is_use(op) && op->reg == reload->operands[0].reg)
                loaded = op;
    for (const Instr *instr = reload->prev; instr && loaded; instr = instr->prev) {
        FOR_OPERANDS (op, instr) {
            if (!reg_is_physical(op->reg) || !phys_overlap(op->reg, loaded->reg))
                continue;
            bool wrong = hold_different_values(fn, op, loaded);
            if (wrong)
                unlink_instr(reload);
            return wrong;
        }
    }
    return false;
}

/* ---- The trial ---- */

typedef struct {
    Function *fn, *before;
    Trace *trace;
} Allocation;

static Allocation allocate_kernel(const Module *module, const PrologueRule *rule)
{
    Diag diag = {0};
    Allocation made = {module_load(module, 0, &diag), module_load(module, 0, &diag), NULL};
    CHECK(made.fn && made.before);
    made.trace = allocate(made.fn, &(AllocOptions){.rule = rule}, &diag);
    CHECK_INT(diag.error_count + made.trace->failures.count, 0);
    diag_free(&diag);
    return made;
}

/* As allocated code with --input, so that nothing of the trace can help. */
static uint32_t count_errors_and_free(Allocation made, const PrologueRule *rule)
{
    Findings *findings =
        check_function(&(CheckRequest){.after = made.fn, .before = made.before, .rule = rule});
    uint32_t errors = findings->error_count;
    findings_free(findings);
    trace_free(made.trace);
    function_free(made.fn);
    function_free(made.before);
    return errors;
}

/* Mutates at the first place that allows it, from instruction number `*start` on. */
static bool mutate_from(Function *fn, Mutation mutation, uint32_t *start)
{
    uint32_t position = 0;
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            if (position++ >= *start && mutation(fn, instr)) {
                *start = position;
                return true;
            }
        }
    }
    return false;
}

static unsigned try_mutants(const Module *module, const PrologueRule *rule, Mutation mutation,
                            uint64_t seed)
{
    uint64_t random = seed;
    uint32_t start = 0;
    for (unsigned count = 0; count < MUTANTS_PER_KERNEL; count++) {
        Allocation made = allocate_kernel(module, rule);
        bool mutated = mutate_from(made.fn, mutation, &start);
        test_context("seed %u, instruction %u", (unsigned)seed, start);
        uint32_t errors = count_errors_and_free(made, rule);
        CHECK_INT(errors > 0, mutated);
        if (!mutated)
            return count;
        start += test_random(&random) % 32;
    }
    return MUTANTS_PER_KERNEL;
}

static void check_mutants_are_caught(Mutation mutation)
{
    Diag diag = {0};
    /* It always puts vector code below the restore, so the allocations start out right. */
    const PrologueRule *rule = prologue_rule_load(test_arena(), "pr175080", &diag);
    unsigned mutants = 0;
    for (uint64_t seed = 1; seed <= KERNELS; seed++) {
        test_context("seed %u, unchanged", (unsigned)seed);
        const char *text = random_kernel(seed);
        Module *module =
            module_from_text("kernel.mir", text, strlen(text), &(LoadOptions){0}, &diag);
        CHECK(module);
        CHECK_INT(count_errors_and_free(allocate_kernel(module, rule), rule), 0);
        mutants += try_mutants(module, rule, mutation, seed);
        module_free(module);
    }
    diag_free(&diag);
    printf("%u mutants\n", mutants);
    CHECK(mutants >= FEWEST_MUTANTS);
}

TEST(check_catches_spills_moved_above_a_loop_exits_restore)
{
    check_mutants_are_caught(hoist_spill);
}

TEST(check_catches_uses_renamed_to_another_live_value)
{
    check_mutants_are_caught(rename_use);
}

TEST(check_catches_merged_live_slots)
{
    check_mutants_are_caught(merge_slots);
}

TEST(check_catches_dropped_reloads)
{
    check_mutants_are_caught(drop_reload);
}
