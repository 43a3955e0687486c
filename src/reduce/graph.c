/* Moves that change the control-flow graph. Each leaves a path that the function could take before.
 */
#include "reduce/moves.h"

#include "base/memory.h"
#include "exec/writes.h"
#include "mir/edit.h"
#include "mir/read/edges.h"

#define CERTAIN (UINT32_C(1) << 31)

static bool is_jump(const Instr *instr)
{
    return strcmp(instr->opcode->name, "S_BRANCH") == 0;
}

static bool is_direct_branch(const Instr *instr)
{
    return instr_has(instr, OPCODE_BRANCH) && instr->operand_count &&
           instr->operands[0].kind == OPERAND_BLOCK && !instr_is_bundled(instr);
}

/* Until tidy_blocks has run, a block that was changed names all its successors. */
static void add_jump(Function *fn, Block *block, const Block *to)
{
    Operand target = {.kind = OPERAND_BLOCK, .imm = to->index};
    instr_insert(fn, instr_new(fn, opcode_by_name("S_BRANCH", strlen("S_BRANCH")), &target, 1),
                 block, NULL);
}

/* The registers that the branches read are appended to `loose`. */
static void remove_branches(Function *fn, Block *block, Regs *loose)
{
    while (block->last && is_direct_branch(block->last)) {
        FOR_OPERANDS (op, block->last)
            if (operand_reads(op))
                vec_push(*loose, op->reg);
        instr_remove(fn, block->last);
    }
}

static void fold(Draft *draft, Block *block, Block *to, Regs *loose)
{
    remove_branches(draft->fn, block, loose);
    add_jump(draft->fn, block, to);
    block->successors.count = 1;
    block->successors.items[0] = (Edge){to, CERTAIN};
}

/* Marks the blocks that can be reached from those in `pending`, which it empties. */
static void flood(const Function *fn, Numbers *pending, bool *reached, bool backwards)
{
    while (pending->count) {
        const Block *block = fn->blocks.items[vec_pop(*pending)];
        if (reached[block->index])
            continue;
        reached[block->index] = true;
        uint32_t count = backwards ? block->predecessors.count : block->successors.count;
        for (uint32_t i = 0; i < count; i++)
            vec_push(*pending, backwards ? block->predecessors.items[i]->index
                                         : block->successors.items[i].to->index);
    }
    vec_free(*pending);
}

static bool every_block_can_end(Function *fn)
{
    bool *ends = ARENA_ARRAY(&fn->arena, bool, fn->blocks.count);
    Numbers pending = {0};
    FOR_BLOCKS (block, fn)
        if (!block->successors.count)
            vec_push(pending, block->index);
    flood(fn, &pending, ends, true);
    return !memchr(ends, false, fn->blocks.count);
}

static void drop_unreachable_blocks(Function *fn, Regs *loose)
{
    bool *reached = ARENA_ARRAY(&fn->arena, bool, fn->blocks.count);
    Numbers pending = {0};
    vec_push(pending, 0);
    flood(fn, &pending, reached, false);
    Block **old = arena_copy(&fn->arena, fn->blocks.items, fn->blocks.count * sizeof(Block *));
    uint32_t count = 0;
    for (uint32_t i = 0; i < fn->blocks.count; i++) {
        while (!reached[i] && old[i]->last) {
            FOR_OPERANDS (op, old[i]->last)
                if (operand_reads(op))
                    vec_push(*loose, op->reg);
            instr_remove(fn, old[i]->last);
        }
        old[i]->index = old[i]->number = count;
        old[i]->predecessors.count = 0;
        if (reached[i])
            fn->blocks.items[count++] = old[i];
    }
    fn->blocks.count = count;
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (op->kind == OPERAND_BLOCK)
                    op->imm = old[op->imm]->index;
}

static bool jumps_to_next(const Block *block)
{
    return block->last && is_jump(block->last) && block->last->operands[0].imm == block->index + 1;
}

/* False if a loop has become endless. */
static bool tidy_blocks(Draft *draft, Regs *loose)
{
    Function *fn = draft->fn;
    draft->reshaped = true;
    drop_unreachable_blocks(fn, loose);
    FOR_BLOCKS (block, fn) {
        FOR_EACH (edge, block->successors)
            vec_push_in(&fn->arena, edge->to->predecessors, block);
        if (jumps_to_next(block) && block->last->id >= draft->old_count)
            instr_remove(fn, block->last);
    }
    return every_block_can_end(fn);
}

/* Paths that are gone may have held the only value for a read, which then goes too. */
static bool finish(Draft *draft, Regs *loose)
{
    bool good = tidy_blocks(draft, loose);
    VEC(const Instr *) doomed = {0};
    FOR_BLOCKS (block, draft->fn) {
        FOR_INSTRS (instr, block) {
            const Role *role =
                good && instr->id < draft->old_count ? &draft->roles[instr->id] : NULL;
            if (role && !role->is_fixed && draft_has_new_gaps(draft, instr))
                draft_condemn(draft, instr);
            if (role && draft_is_gone(draft, instr))
                vec_push(doomed, instr);
        }
    }
    if (good) {
        draft_condemn_feeders(draft, loose);
        draft_reprieve(draft);
    }
    FOR_EACH (instr, doomed)
        good &= draft_is_gone(draft, *instr);
    vec_free(doomed);
    vec_free(*loose);
    return good && draft_sweep(draft);
}

/* ---- Regions ---- */

static bool is_aimed_at(const Draft *draft, Aim aim, const Instr *instr)
{
    uint32_t group = instr->id < draft->old_count ? draft->roles[instr->id].group : NO_GROUP;
    while (group != NO_GROUP && !aim_has(aim, group))
        group = draft->roles[group].outer_group;
    return group != NO_GROUP;
}

/* A loop then runs once. The choice says whether all lanes take an if, and whether its else. */
static Block *way_of_all_lanes(const Draft *draft, const Instr *branch, uint32_t choice)
{
    const Role *role = &draft->roles[branch->id];
    bool skips = role->region == REGION_LOOP || role->region == REGION_WATERFALL ||
                 !(choice >> (role->region == REGION_ELSE) & 1);
    FOR_EACH (edge, branch->block->successors)
        if (exec_branch_means_zero(branch, edge->to) == skips)
            return edge->to;
    return branch->block->successors.items[0].to;
}

static bool apply_remove_regions(Draft *draft, Aim aim)
{
    Regs loose = {0};
    bool any = false;
    FOR_BLOCKS (block, draft->fn) {
        const Instr *branch = exec_branch_of(block);
        if (branch && is_direct_branch(branch) && is_aimed_at(draft, aim, branch))
            fold(draft, block, way_of_all_lanes(draft, branch, aim.choice), &loose);
        FOR_INSTRS (instr, block) {
            if (is_aimed_at(draft, aim, instr)) {
                draft_condemn(draft, instr);
                any = true;
            }
        }
    }
    if (!any)
        vec_free(loose);
    return any && finish(draft, &loose);
}

const Move remove_regions = {"removing regions", apply_remove_regions, 4};

/* ---- Uniform branches ---- */

static bool is_aimed_fork(const Block *block, Aim aim)
{
    const Instr *first = block_first_terminator(block);
    return block->successors.count == 2 && first && aim_has(aim, first->id);
}

/* A uniform Flow block tests a mask that each way to it has set. */
static bool branches_on_history(const Function *fn, const Block *block)
{
    FOR_INSTRS (instr, block) {
        FOR_OPERANDS (op, instr) {
            if (!reg_is_virtual(op->reg) || !instr_has(instr, OPCODE_SALU) ||
                !instr_writes_phys(instr, special_regs.vcc))
                continue;
            const Operand *second = reg_mentions(fn, op->reg)->next_mention;
            if (second && operand_is_def(second))
                return true;
        }
    }
    return false;
}

static bool apply_fold_branches(Draft *draft, Aim aim)
{
    Regs loose = {0};
    bool any = false;
    FOR_BLOCKS (block, draft->fn) {
        if (!is_aimed_fork(block, aim) || exec_branch_of(block) ||
            !is_direct_branch(block_first_terminator(block)))
            continue;
        draft->may_be_infeasible |= branches_on_history(draft->fn, block);
        /* The first choice is the way forward, which leaves a loop and skips an arm. */
        Block *first = block->successors.items[0].to;
        Block *second = block->successors.items[1].to;
        fold(draft, block, (first->index > second->index) != (aim.choice & 1) ? first : second,
             &loose);
        any = true;
    }
    /* The later choices leave the condition, whose registers may be part of the pressure. */
    loose.count = aim.choice & 2 ? 0 : loose.count;
    return any && finish(draft, &loose);
}

const Move fold_branches = {"removing branches", apply_fold_branches, 4};

static bool apply_even_branches(Draft *draft, Aim aim)
{
    bool any = false;
    FOR_BLOCKS (block, draft->fn) {
        if (!is_aimed_fork(block, aim))
            continue;
        FOR_EACH (edge, block->successors) {
            any |= edge->probability != CERTAIN / 2;
            edge->probability = CERTAIN / 2;
        }
    }
    return any;
}

const Move even_branches = {"evening out branches", apply_even_branches, 1};

/* ---- Straight lines ---- */

/* The edge of an exec region stays the edge of a block, as the allocator counts on that. */
static bool can_absorb(const Block *block, const Block *next)
{
    const Instr *last = block->last && is_jump(block->last) ? block->last->prev : block->last;
    if (!next->index || next == block || next->predecessors.count != 1 ||
        (last &&
         (instr_has(last, OPCODE_TERMINATOR) || exec_write_of(last).form == WRITE_AND_SAVE)))
        return false;
    FOR_INSTRS (instr, next) {
        WriteForm form = exec_write_of(instr).form;
        if (form == WRITE_OR || form == WRITE_OR_SAVE || form == WRITE_ELSE)
            return false;
    }
    return !exec_entry_restore(next);
}

static void absorb(Function *fn, Block *block, Block *next, Regs *loose)
{
    if (next->successors.count && block_falls_through(next))
        add_jump(fn, next, block_next(fn, next));
    remove_branches(fn, block, loose);
    while (next->first) {
        Instr *instr = next->first;
        uint8_t flags = instr->flags;
        instr->flags = 0;
        instr_remove(fn, instr);
        instr_insert(fn, instr, block, NULL);
        instr->flags = flags;
    }
    block->successors = next->successors;
    next->successors.count = 0;
}

/* An empty block counts as the place of the code after it. */
static bool starts_in(const Function *fn, const Block *block, Aim aim)
{
    while (block && !block->first)
        block = block_next(fn, block);
    return block && aim_has(aim, block->first->id);
}

static bool apply_merge_blocks(Draft *draft, Aim aim)
{
    Regs loose = {0};
    bool any = false;
    FOR_BLOCKS (block, draft->fn) {
        while (block->successors.count == 1 &&
               starts_in(draft->fn, block->successors.items[0].to, aim) &&
               can_absorb(block, block->successors.items[0].to)) {
            absorb(draft->fn, block, block->successors.items[0].to, &loose);
            any = true;
        }
        if (jumps_to_next(block) && aim_has(aim, block->last->id)) {
            instr_remove(draft->fn, block->last);
            any = true;
        }
    }
    return any && finish(draft, &loose);
}

const Move merge_blocks = {"merging blocks", apply_merge_blocks, 1};
