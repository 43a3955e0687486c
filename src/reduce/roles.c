/* Finds the instructions that steer the lanes, and which of them belong together. */
#include "reduce/draft.h"

#include "analysis/cfg.h"
#include "base/memory.h"
#include "exec/regions.h"
#include "exec/writes.h"
#include "mir/edit.h"

typedef struct {
    const Function *fn;
    Role *roles;
    VEC(const ExecRegion *) regions;
    const ExecRegion **closed_by; /* by a restore's id: the outermost region that it closes */
} Survey;

static void note_regions(Survey *survey, const ExecRegion *region, const Instr *instr)
{
    for (; region; region = region->parent) {
        if (region->narrow != instr)
            continue;
        vec_push(survey->regions, region);
        const ExecRegion **closed =
            region->restore ? &survey->closed_by[region->restore->id] : NULL;
        if (closed && (!*closed || (*closed)->depth > region->depth))
            *closed = region;
    }
}

static void survey_block(Survey *survey, const ExecMap *map, const Block *block)
{
    ExecState state = exec_at_top(map, block);
    FOR_INSTRS (instr, block) {
        Role *role = &survey->roles[instr->id];
        RegionKind kind = state.region ? state.region->kind : REGION_IF;
        role->group = role->outer_group = NO_GROUP;
        role->keeps_reads =
            kind == REGION_WATERFALL || kind == REGION_WWM || kind == REGION_INVERTED;
        FOR_MEMBERS (member, bundle_first(instr))
            role->is_fixed |=
                instr_has(member, OPCODE_TERMINATOR) || exec_write_of(member).form != WRITE_NONE;
        state = exec_after(map, state, instr);
        note_regions(survey, state.region, instr);
    }
}

/* A waterfall's trip goes with the waterfall, and an else with its if. */
static uint32_t group_of(const Survey *survey, const ExecRegion *region)
{
    const Instr *flow = region->kind == REGION_ELSE ? exec_entry_restore(region->block) : NULL;
    flow = flow || region->kind != REGION_ELSE ? flow : region->save;
    const ExecRegion *first_arm = flow ? survey->closed_by[flow->id] : NULL;
    if (first_arm && first_arm->kind == REGION_IF)
        region = first_arm;
    return (region->kind == REGION_TRIP ? region->parent : region)->narrow->id;
}

static void enrol(Survey *survey, const ExecRegion *region)
{
    Role *roles = survey->roles;
    uint32_t group = group_of(survey, region);
    if (region->kind == REGION_ELSE && group == region->narrow->id)
        return;
    roles[region->narrow->id].group = group;
    if (region->save && roles[region->save->id].is_fixed && region->kind != REGION_ELSE)
        roles[region->save->id].group = group;
    const Instr *branch = exec_branch_of(region->narrow->block);
    if (branch &&
        (instr_has(region->narrow, OPCODE_TERMINATOR) || region->narrow->next == branch)) {
        roles[branch->id].group = group;
        roles[branch->id].region = region->kind;
    }
    if (!region->restore)
        return;
    uint32_t closer = group_of(survey, survey->closed_by[region->restore->id]);
    if (closer == group && region->kind != REGION_TRIP)
        roles[region->restore->id].group = group;
    else if (closer != group)
        roles[group].outer_group = closer;
}

static bool is_mask_arithmetic(const Instr *instr)
{
    return instr_has(instr, OPCODE_SALU) || instr_is_copy(instr) ||
           instr_is(instr, OP_IMPLICIT_DEF);
}

static bool names_condition(const Instr *instr)
{
    return instr_writes_phys(instr, special_regs.vcc) && is_mask_arithmetic(instr);
}

/* Follows the masks that the fixed instructions read back to the compares that they come from. */
static void find_masks(const Function *fn, Role *roles)
{
    VEC(const Instr *) pending = {0};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            roles[instr->id].makes_mask = names_condition(instr);
            if (roles[instr->id].makes_mask ||
                (roles[instr->id].is_fixed && !instr_has(instr, OPCODE_RETURN)))
                vec_push(pending, instr);
        }
    }
    while (pending.count) {
        const Instr *reader = vec_pop(pending);
        FOR_OPERANDS (use, reader) {
            if (!reg_is_virtual(use->reg) || operand_is_def(use) || !reg_is_scalar(fn, use->reg))
                continue;
            FOR_MENTIONS (def, fn, use->reg) {
                Role *role = &roles[def->instr->id];
                if (!operand_is_def(def) || role->makes_mask)
                    continue;
                role->makes_mask = true;
                if (is_mask_arithmetic(def->instr))
                    vec_push(pending, def->instr);
            }
        }
    }
    vec_free(pending);
}

const Role *roles_find(Arena *arena, Function *fn)
{
    Survey survey = {.fn = fn,
                     .roles = ARENA_ARRAY(arena, Role, fn->instr_count),
                     .closed_by = ARENA_ARRAY(arena, const ExecRegion *, fn->instr_count)};
    fn->cfg = cfg_build(fn);
    ExecMap *map = exec_map_new(fn);
    FOR_BLOCKS (block, fn)
        survey_block(&survey, map, block);
    FOR_EACH (region, survey.regions)
        enrol(&survey, *region);
    vec_free(survey.regions);
    exec_map_free(map);
    find_masks(fn, survey.roles);

    const Draft whole = {.fn = fn};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            Role *role = &survey.roles[instr->id];
            role->keeps_reads |= role->is_fixed || (role->makes_mask && is_mask_arithmetic(instr));
            role->gaps = draft_gaps(&whole, instr);
        }
    }
    return survey.roles;
}
