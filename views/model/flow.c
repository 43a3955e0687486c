#include "views/model/flow.h"

#include "base/memory.h"

static uint32_t span_of(const FlowEdge *edge)
{
    return MAX(edge->from, edge->to) - MIN(edge->from, edge->to);
}

static int compare_spans(const void *first, const void *second)
{
    const FlowEdge *a = first;
    const FlowEdge *b = second;
    if (span_of(a) != span_of(b))
        return COMPARE(span_of(a), span_of(b));
    return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->to, b->to);
}

/* `taken` has a bit for each track, at the top and at the bottom of each block. */
static void take_track(FlowEdge *edge, uint8_t *taken)
{
    const unsigned all = (1U << MOST_TRACKS) - 1;
    uint32_t first = MIN(2 * edge->from + 1, 2 * edge->to);
    uint32_t last = MAX(2 * edge->from + 1, 2 * edge->to);
    unsigned busy = 0;
    for (uint32_t at = first; at <= last && busy != all; at++)
        busy |= taken[at];
    if (busy == all) {
        edge->route = ROUTE_NONE;
        return;
    }
    edge->track = __builtin_ctz(~busy) + 1;
    for (uint32_t at = first; at <= last; at++)
        taken[at] |= (uint8_t)(1U << (edge->track - 1));
}

/* Short edges go first, so that nested ones do not cross. */
void flow_lay_out(FlowLayout *layout, const Function *fn)
{
    *layout = (FlowLayout){0};
    FOR_BLOCKS (block, fn) {
        FOR_EACH (edge, block->successors) {
            uint32_t to = edge->to->index;
            Route route = to <= block->index       ? ROUTE_BACK
                          : to == block->index + 1 ? ROUTE_STRAIGHT
                                                   : ROUTE_FORWARDS;
            vec_push(layout->edges, (FlowEdge){block->index, to, route, 0});
        }
    }
    vec_sort(layout->edges, compare_spans);
    for (Route side = ROUTE_FORWARDS; side <= ROUTE_BACK; side++) {
        uint8_t *taken = NEW_ARRAY(uint8_t, 2 * (size_t)fn->blocks.count + 1);
        FOR_EACH (edge, layout->edges) {
            if (edge->route != side)
                continue;
            take_track(edge, taken);
            layout->tracks[side] = MAX(layout->tracks[side], edge->track);
        }
        free(taken);
    }
}

void flow_layout_free(FlowLayout *layout)
{
    vec_free(layout->edges);
}

void flow_find_pieces(Regs *pieces, const Replay *replay, Reg reg)
{
    pieces->count = 0;
    const Step *step = replay_step(replay);
    bool just_spilled = step->kind == STEP_SPILL && step->reg == reg;
    if ((reg_is_physical(reg) || just_spilled) && replay_range(replay, reg))
        vec_push(*pieces, reg);
    if (reg_is_virtual(reg))
        FOR_EACH (vreg, replay->fn->vregs)
            if (replay_descends_from(replay, (*vreg)->reg, reg) && vreg_is_live(*vreg) &&
                !(*vreg)->remat_source && replay_range(replay, (*vreg)->reg))
                vec_push(*pieces, (*vreg)->reg);
}

bool flow_enters(const Replay *replay, const Regs *pieces, const Block *block)
{
    FOR_EACH (piece, *pieces)
        if (range_live_at(replay_range(replay, *piece), block->start))
            return true;
    return false;
}

bool flow_touches(const Replay *replay, Reg piece, const Block *block)
{
    return range_touches(replay_range(replay, piece), block->start, block->end);
}

static const char *deed_of(const Replay *replay, const Operand *op, Reg reg)
{
    Reg named = op->was ? op->was : op->reg;
    const Vreg *vreg = replay_vreg(replay, named);
    if (!operand_concerns(op, reg) && !replay_descends_from(replay, named, reg))
        return NULL;
    if (instr_is_debug(op->instr) || (vreg && vreg->remat_source))
        return NULL;
    if (op->instr->role != ROLE_INPUT)
        return op->instr->role == ROLE_SPLIT_COPY ? "copy" : role_name(op->instr->role);
    return operand_is_def(op) ? "def" : "use";
}

void flow_describe_uses(Text *out, const Replay *replay, Reg reg, const Block *block)
{
    Map said = {0};
    if (reg)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr) {
                const char *deed = deed_of(replay, op, reg);
                if (deed && !(*map_at_text(&said, deed, strlen(deed)))++)
                    text_format(out, "%s%s", said.count > 1 ? ", " : "", deed);
            }
    map_free(&said);
}

BlockMask flow_mask(const Replay *replay, const Block *block)
{
    BlockMask mask = {.top = exec_at_top(replay->exec, block)};
    mask.bottom = mask.top;
    FOR_INSTRS (instr, block) {
        ExecChange change = exec_change(replay->exec, instr);
        mask.restores |= change == EXEC_RESTORES || change == EXEC_SWITCHES;
        mask.narrows |= change == EXEC_NARROWS || change == EXEC_SWITCHES;
        mask.bottom = exec_after(replay->exec, mask.bottom, instr);
    }
    return mask;
}
