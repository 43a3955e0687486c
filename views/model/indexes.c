#include "views/model/indexes.h"

#include "base/memory.h"
#include "mir/print/print.h"

static void note_touch(Replay *replay, Reg reg, StepId step)
{
    if (!reg_is_virtual(reg))
        return;
    Numbers *steps = &replay->register_steps[vreg_index(reg)];
    if (!steps->count || vec_last(*steps) != step)
        vec_push_in(&replay->arena, *steps, step);
}

static bool leaves_code_alone(const Step *step)
{
    return step->kind == STEP_ASSIGN || step->kind == STEP_EVICT || step->kind == STEP_REQUEUE;
}

static void index_steps(Replay *replay)
{
    const Trace *trace = replay->trace;
    replay->code_versions = ARENA_ARRAY(&replay->arena, uint32_t, trace->steps.count);
    replay->register_steps = ARENA_ARRAY(&replay->arena, Numbers, replay->vreg_limit);
    for (StepId id = 1; id < trace->steps.count; id++) {
        const Step *step = &trace->steps.items[id];
        bool same_code = leaves_code_alone(step) && id != trace_last_step(trace);
        note_touch(replay, step->reg, id);
        Effects effects = step_effects(trace, id);
        FOR_EACH (effect, effects) {
            note_touch(replay, effect->reg, id);
            same_code &= effect->kind != EFFECT_INSERTED && effect->kind != EFFECT_REMOVED;
        }
        replay->code_versions[id] = replay->code_versions[id - 1] + !same_code;
        replay->totals[TOTAL_EVICTIONS] += step->kind == STEP_EVICT;
        replay->totals[TOTAL_SPLITS] += step->kind == STEP_SPLIT;
        replay->totals[TOTAL_SPILLS] += step->kind == STEP_SPILL;
    }
    replay->totals[TOTAL_STEPS] = trace_last_step(trace);
}

static void index_code(Replay *replay)
{
    uint32_t *totals = replay->totals;
    replay->restoring_blocks = ARENA_ARRAY(&replay->arena, bool, replay->fn->blocks.count);
    FOR_BLOCKS (block, replay->fn) {
        replay->restoring_blocks[block->index] = exec_block_restore(replay->exec, block) != NULL;
        FOR_INSTRS (instr, block) {
            totals[TOTAL_STORES] += instr->role == ROLE_STORE || instr->role == ROLE_LANE_WRITE;
            totals[TOTAL_RELOADS] += instr->role == ROLE_RELOAD || instr->role == ROLE_LANE_READ;
            totals[TOTAL_REMATS] += instr->role == ROLE_REMAT;
            totals[TOTAL_COPIES] += instr->role == ROLE_SPLIT_COPY;
        }
    }
    FOR_EACH (slot, replay->fn->frame)
        totals[TOTAL_LANES] += (*slot)->lanes.count;
    replay->births = ARENA_ARRAY(&replay->arena, Birth, replay->vreg_limit);
    for (uint32_t i = 0; i < replay->vreg_limit; i++) {
        const Vreg *vreg = replay->fn->vregs.items[i];
        replay->births[i] = (Birth){vreg->parent, vreg->step, vreg->label};
    }
}

/* At an earlier step these instructions may name registers that do not exist yet. */
static const char **quote_parts(Replay *replay, const Finding *finding)
{
    const char **texts = ARENA_ARRAY(&replay->arena, const char *, finding->parts.count);
    Text text = {0};
    for (uint32_t i = 0; i < finding->parts.count; i++) {
        text_clear(&text);
        if (finding->parts.items[i].instr)
            print_instr(&text, replay->fn, finding->parts.items[i].instr, PRINT_BRIEF);
        texts[i] = arena_string(&replay->arena, text_string(&text), text.count);
    }
    text_free(&text);
    return texts;
}

static void index_findings(Replay *replay)
{
    Arena *arena = &replay->arena;
    const Findings *findings = replay->findings;
    replay->instr_findings = ARENA_ARRAY(arena, const Finding *, replay->instr_limit);
    replay->block_findings = ARENA_ARRAY(arena, const Finding *, replay->fn->blocks.count);
    replay->part_texts = ARENA_ARRAY(arena, const char **, findings->list.count);
    FOR_EACH_REVERSE (finding, findings->list) {
        replay->part_texts[finding - findings->list.items] = quote_parts(replay, finding);
        const FindingPart *ender = finding_part(finding, PART_PROLOGUE_END);
        if (ender && ender->instr && finding->severity == SEVERITY_ERROR)
            replay->instr_findings[ender->instr->id] = finding;
        if (finding->instr)
            replay->instr_findings[finding->instr->id] = finding;
        if (finding->block)
            replay->block_findings[finding->block->index] = finding;
    }
    replay->totals[TOTAL_ERRORS] = findings->error_count;
    replay->totals[TOTAL_WARNINGS] = findings->warning_count;
}

/* The last register of the input is always listed, so that the list ends at or after it. */
static void index_used_registers(Replay *replay)
{
    Function *fn = replay->fn;
    trace_seek(replay->trace, 0);
    uint32_t at_first = fn->vregs.count;
    bool *had_interval = NEW_ARRAY(bool, at_first);
    for (uint32_t i = 0; i < at_first; i++)
        had_interval[i] = fn->vregs.items[i]->interval != NULL;
    trace_seek(replay->trace, trace_last_step(replay->trace));
    for (uint32_t i = 0; i < fn->vregs.count; i++) {
        Vreg *vreg = fn->vregs.items[i];
        if (i + 1 >= at_first || had_interval[i] || vreg->interval || vreg->fate != FATE_WAITING ||
            replay->register_steps[i].count)
            vec_push_in(&fn->arena, fn->used_vregs, vreg);
    }
    free(had_interval);
}

void replay_build_indexes(Replay *replay)
{
    replay->instr_limit = replay->fn->instr_count;
    replay->vreg_limit = replay->fn->vregs.count;
    index_steps(replay);
    index_used_registers(replay);
    index_code(replay);
    index_findings(replay);
}
