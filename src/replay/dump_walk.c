#include "replay/dump_walk.h"

#include "base/map.h"
#include "check/snapshots.h"

typedef struct {
    const DumpWalker *walker;
    AllocationSpan span;
    Map seen;                 /* by kind and block label */
    uint32_t errors, lasting; /* in the previous snapshot */
} Walk;

static bool first_sight(Walk *walk, const Finding *finding)
{
    uint32_t block = finding->block ? finding->block->label : UINT32_MAX;
    return (*map_at(&walk->seen, map_pair(finding->kind, block)))++ == 0;
}

/* Whether a warning still means something in this snapshot, outside allocation. */
static bool is_lasting(const Allocation *allocation, const Finding *finding)
{
    return finding->kind == FINDING_UNWRITTEN ||
           (finding->kind == FINDING_MISPLACED && !allocation->has_virtuals);
}

static uint32_t count_lasting(const Allocation *allocation)
{
    uint32_t count = 0;
    FOR_EACH (finding, allocation->findings->list)
        count += is_lasting(allocation, finding);
    return count;
}

/* Later passes renumber blocks, so a fault is new only if there are more of its sort. Most warnings
 * are about where the allocator inserts code, and mean nothing before or after it. */
static void pass_on_findings(Walk *walk, const Allocation *allocation)
{
    const Findings *findings = allocation->findings;
    uint32_t position = allocation->setup.snapshot;
    bool allocating = position >= walk->span.first && position <= walk->span.last;
    uint32_t lasting = count_lasting(allocation);
    FOR_EACH (finding, findings->list) {
        bool is_error = finding->severity == SEVERITY_ERROR;
        bool always = allocating || finding->kind == FINDING_INCOMPLETE;
        bool has_grown = is_error ? findings->error_count > walk->errors
                                  : is_lasting(allocation, finding) && lasting > walk->lasting;
        if ((is_error || always || has_grown) && first_sight(walk, finding) &&
            (always || has_grown))
            walk->walker->found(walk->walker->context, allocation, finding);
    }
    walk->errors = findings->error_count;
    walk->lasting = lasting;
}

void dump_walk(Setup setup, const DumpWalker *walker, Diag *diag)
{
    Walk walk = {.walker = walker, .span = allocation_span(setup.build->module, setup.function)};
    uint32_t count = setup_snapshot_count(&setup);
    for (setup.snapshot = 0; setup.snapshot < count && !diag->error_count; setup.snapshot++) {
        Allocation *allocation = allocation_load(&setup, diag);
        if (allocation && !setup.snapshot)
            walker->begin(walker->context, allocation);
        if (allocation && allocation_run(allocation, CHECK_CODE, NULL, diag) &&
            allocation->findings)
            pass_on_findings(&walk, allocation);
        allocation_free(allocation);
    }
    map_free(&walk.seen);
}
