/* Virtual and physical registers, with their live ranges in terms of rows. */
#include "analysis/reserved.h"
#include "base/memory.h"
#include "trace/query.h"
#include "views/html/recorder.h"
#include "views/model/occupants.h"

enum {
    QUEUE_SHOWN = 8
};

/* The parts of a row at which a segment can start or end. */
enum {
    AT_TOP,
    AT_MIDDLE,
    AT_BOTTOM,
    ROW_PARTS
};

static void draft_point(Recorder *recorder, Slot slot, unsigned part)
{
    const Listing *listing = &recorder->replay->listing;
    const Row *row = &listing->rows.items[listing_row_at(listing, slot)];
    draft_number(&recorder->tables, row_key(row) * ROW_PARTS + part);
}

static void draft_segment(Recorder *recorder, const Segment *segment)
{
    bool leaves_block = slot_kind(segment->end) == SLOT_BASE;
    draft_point(recorder, segment->start,
                slot_kind(segment->start) == SLOT_BASE ? AT_TOP : AT_MIDDLE);
    draft_point(recorder, leaves_block ? slot_previous(segment->end) : segment->end,
                leaves_block ? AT_BOTTOM : AT_MIDDLE);
}

static void draft_range(Recorder *recorder, const Range *range)
{
    if (range)
        FOR_EACH (segment, range->segments)
            draft_segment(recorder, segment);
}

/* Each word of a tuple is held only while its own lanes are live. */
static void draft_stays(Recorder *recorder, const Vreg *vreg, const PhysInfo *place)
{
    const Range *drawn = NULL;
    unsigned half = 0;
    FOR_UNITS (unit, vreg->phys) {
        const Range *range = interval_range_for_unit(vreg->interval, vreg->phys, unit);
        if (range && (range != drawn || half % 2 == 0)) {
            FOR_EACH (segment, range->segments) {
                draft_number(&recorder->tables, place->index + half / 2);
                draft_segment(recorder, segment);
            }
        }
        drawn = range;
        half++;
    }
}

void record_value(Recorder *recorder, Reg reg)
{
    const Replay *replay = recorder->replay;
    const Vreg *vreg = replay_vreg(replay, reg);
    Tables *tables = &recorder->tables;
    if (!vreg)
        return;
    Reg phys = vreg_location(vreg);
    if (vreg->interval) {
        draft_text(tables, replay_name(replay, reg).text);
        draft_number(tables, replay_bank(replay, reg));
        draft_text(tables, phys ? phys_short_name(phys).text : "");
        draft_text(tables, fate_name((Fate)vreg->fate));
        if ((vreg_is_live(vreg) && !vreg->remat_source) || reg == replay_step(replay)->reg)
            draft_range(recorder, replay_range(replay, reg));
    }
    draft_store(tables, TABLE_VALUES, vreg_index(reg));
    if (phys && vreg->interval)
        draft_stays(recorder, vreg, phys_info(phys));
    draft_store(tables, TABLE_STAYS, vreg_index(reg));
}

void record_registers(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        Reg phys = REG_NONE;
        for (unsigned index = 0; index < LARGEST_BANK && (phys = phys_tuple(bank, index, 1));
             index++) {
            Reservation reservation = reserved_for(replay_reserved(replay), phys);
            bool is_reserved = reservation && index < replay->fn->budget.registers[bank];
            if (is_reserved || replay_range(replay, phys)) {
                draft_text(&recorder->tables, is_reserved ? reservation_text(reservation) : "");
                draft_range(recorder, replay_range(replay, phys));
            }
            draft_store(&recorder->tables, TABLE_REGISTERS, index * BANK_COUNT + bank);
        }
    }
}

void record_queue(Recorder *recorder)
{
    Regs queue = {0};
    query_queue(recorder->replay->fn, &queue);
    draft_number(&recorder->tables, queue.count);
    for (uint32_t i = 0; i < MIN(queue.count, QUEUE_SHOWN); i++)
        draft_number(&recorder->tables, vreg_index(queue.items[i]));
    draft_store(&recorder->tables, TABLE_QUEUE, 0);
    vec_free(queue);
}
