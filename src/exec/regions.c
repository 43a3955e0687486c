#include "exec/exec_map.h"

#include "exec/writes.h"

static const Transition *transition_of(const ExecMap *map, const Instr *instr)
{
    return instr->id < map->instr_count ? map->transitions[instr->id] : NULL;
}

ExecChange exec_change(const ExecMap *map, const Instr *instr)
{
    WriteForm bracket = instr->role == ROLE_EXEC_BRACKET ? exec_write_of(instr).form : WRITE_NONE;
    if (bracket != WRITE_NONE)
        return bracket == WRITE_ALL_LANES ? EXEC_WIDENS : EXEC_RETURNS;
    const Transition *transition = transition_of(map, instr);
    return transition ? transition->change : EXEC_KEEPS;
}

ExecState exec_at_top(const ExecMap *map, const Block *block)
{
    return map->blocks[block->index].top;
}

ExecState exec_after(const ExecMap *map, ExecState state, const Instr *instr)
{
    const Transition *transition = transition_of(map, instr);
    if (transition)
        return transition->after;
    ExecChange change = exec_change(map, instr);
    if (change == EXEC_WIDENS && !state.bracket) {
        state.bracket = instr;
        state.zero_outside = state.zero;
        state.zero = EXEC_ZERO_NEVER;
    } else if (change == EXEC_RETURNS && state.bracket) {
        state.bracket = NULL;
        state.zero = state.zero_outside;
    }
    return state;
}

ExecState exec_at(const ExecMap *map, const Instr *instr)
{
    if (!instr->block)
        return (ExecState){0};
    ExecState state = exec_at_top(map, instr->block);
    for (const Instr *above = instr->block->first; above != instr; above = above->next)
        state = exec_after(map, state, above);
    return state;
}

const Instr *exec_block_restore(const ExecMap *map, const Block *block)
{
    return map->blocks[block->index].restore;
}

Reg region_saved_mask(const ExecRegion *region)
{
    const Operand *mask = region->restore ? exec_write_of(region->restore).mask : NULL;
    return mask ? mask->reg : REG_NONE;
}

const char *region_kind_name(RegionKind kind)
{
    static const char *const names[] = {
        [REGION_IF] = "if",     [REGION_ELSE] = "else",
        [REGION_LOOP] = "loop", [REGION_WATERFALL] = "waterfall",
        [REGION_TRIP] = "trip", [REGION_WWM] = "WWM",
        [REGION_WQM] = "WQM",   [REGION_INVERTED] = "inverted",
    };
    return names[kind];
}
