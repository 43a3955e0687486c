#include "views/model/lines.h"

#include "views/model/replay.h"

bool replay_is_kernel(const Replay *replay)
{
    return replay->setup.build->compile || module_has_places(allocation_module(replay->allocation));
}

static void index_values(Replay *replay)
{
    const SpillReport *report = replay->source.report;
    SourcePlace *places = ARENA_ARRAY(&replay->arena, SourcePlace, replay->vreg_limit);
    for (uint32_t i = 0; i < replay->vreg_limit; i++) {
        Reg parent = replay->births[i].parent;
        if (report->input && i < report->input->vregs.count)
            places[i] = value_place(report->values, i | REG_VIRTUAL_BIT);
        else if (reg_is_virtual(parent))
            places[i] = places[vreg_index(parent)];
    }
    replay->source.value_places = places;
}

static void index_instrs(Replay *replay)
{
    const SpillReport *report = replay->source.report;
    const Function *fn = report->input ? report->input : replay->fn;
    SourcePlace *places = ARENA_ARRAY(&replay->arena, SourcePlace, replay->instr_limit);
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            if (instr_is_debug(instr))
                continue;
            places[instr->id] = instr_place(fn, instr);
            if (!places[instr->id].line && instr->operand_count && operand_is_def(instr->operands))
                places[instr->id] = replay_value_place(replay, instr->operands[0].reg);
        }
    }
    FOR_EACH (access, report->accesses)
        if (access->value)
            places[access->instr->id] = replay_value_place(replay, access->value);
    replay->source.instr_places = places;
}

void replay_explain(Replay *replay)
{
    if (replay->source.report)
        return;
    StepId step = replay->trace->position;
    trace_seek(replay->trace, trace_last_step(replay->trace));
    replay->source.report = spill_report_new(replay->allocation);
    if (module_has_places(allocation_module(replay->allocation))) {
        index_values(replay);
        index_instrs(replay);
    }
    trace_seek(replay->trace, step);
}

SourcePlace replay_value_place(const Replay *replay, Reg reg)
{
    return replay->source.value_places && reg_is_virtual(reg)
               ? replay->source.value_places[vreg_index(reg)]
               : (SourcePlace){0};
}

SourcePlace replay_instr_place(const Replay *replay, const Instr *instr)
{
    const SourcePlace *places = replay->source.instr_places;
    if (!places)
        return (SourcePlace){0};
    if (places[instr->id].line || !instr->step)
        return places[instr->id];
    FOR_OPERANDS (op, instr) {
        SourcePlace place = replay_value_place(replay, op->was ? op->was : op->reg);
        if (place.line)
            return place;
    }
    return (SourcePlace){0};
}

void traffic_add(Traffic *traffic, const SpillAccess *access)
{
    *(access->is_store ? &traffic->stores : &traffic->reloads) += access->words;
}

void replay_count_traffic(Replay *replay)
{
    Arena scratch = {0};
    SpillAccesses accesses = spill_accesses_find(&scratch, replay->fn, NULL);
    if (accesses.count)
        replay->source.block_traffic =
            ARENA_ARRAY(&replay->arena, Traffic, replay->fn->blocks.count);
    FOR_EACH (access, accesses)
        traffic_add(&replay->source.block_traffic[access->instr->block->index], access);
    arena_free(&scratch);
}

bool instr_moves_spill(const Instr *instr)
{
    return instr->role == ROLE_LANE_WRITE || instr->role == ROLE_LANE_READ ||
           instr_spill_slot(instr) != NO_FRAME_OBJECT;
}
