/* Quick passes over a function's virtual registers. The explorer makes several after each seek,
 * and with a hundred thousand registers they spend their time waiting for memory. */
#ifndef REGSCOPE_MIR_VREG_SCAN_H
#define REGSCOPE_MIR_VREG_SCAN_H

#include "mir/function.h"

typedef struct {
    Vreg *const *items;
    uint32_t count;
} VregScan;

/* Earlier passes leave most numbers without operands. Whoever knows all the steps can list the
 * others in Function.used_vregs, in order, and a scan then has only those. */
static inline VregScan vregs_to_scan(const Function *fn)
{
    if (!fn->used_vregs.count)
        return (VregScan){fn->vregs.items, fn->vregs.count};
    /* Each register that a later step makes is in the list. */
    uint32_t later = vreg_index(vec_last(fn->used_vregs)->reg) + 1 - fn->vregs.count;
    return (VregScan){fn->used_vregs.items, fn->used_vregs.count - later};
}

/* These start to load what lies some way after `entry`: the registers, or their segments too. */
static inline void vregs_fetch_ahead(VregScan scan, Vreg *const *entry)
{
    enum {
        AHEAD = 24
    };
    if (scan.items + scan.count - entry <= AHEAD)
        return;
    __builtin_prefetch(entry[AHEAD]);
    __builtin_prefetch(&entry[AHEAD]->phys);
}

static inline void intervals_fetch_ahead(VregScan scan, Vreg *const *entry)
{
    enum {
        INTERVAL_AHEAD = 16,
        SEGMENTS_AHEAD = 10,
        POINTS_AHEAD = 5
    };
    vregs_fetch_ahead(scan, entry);
    if (scan.items + scan.count - entry <= INTERVAL_AHEAD)
        return;
    __builtin_prefetch(entry[INTERVAL_AHEAD]->interval);
    if (entry[SEGMENTS_AHEAD]->interval)
        __builtin_prefetch(entry[SEGMENTS_AHEAD]->interval->main.segments.items);
    const Interval *near = entry[POINTS_AHEAD]->interval;
    if (near && !range_is_empty(&near->main)) {
        __builtin_prefetch(range_start(&near->main));
        __builtin_prefetch(near->main.segments.items[0].end);
    }
}

#endif
