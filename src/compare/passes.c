/* The machine pass after which two compiles part, from a dump after each pass of both. */
#include "spills/passes.h"
#include "compare/parts.h"

typedef struct {
    Module *dumps;
    uint32_t function, next;
    Function *code;   /* after the last pass that changed it; NULL before the first */
    const char *pass; /* NULL if the last advance found no more */
} Walk;

/* A pass that changes only flags is passed over, since the other side may lack it. */
static void advance(Walk *walk)
{
    Diag unheard = {0};
    walk->pass = NULL;
    while (!walk->pass && walk->next < module_snapshot_count(walk->dumps, walk->function)) {
        const Snapshot *snapshot = module_snapshot(walk->dumps, walk->function, walk->next);
        Function *code = module_load_snapshot(walk->dumps, walk->function, walk->next++, &unheard);
        bool changes = code && (!walk->code || code_differs(NULL, walk->code, code));
        function_free(changes ? walk->code : code);
        walk->code = changes ? code : walk->code;
        walk->pass = changes ? snapshot->pass : NULL;
    }
    diag_free(&unheard);
}

static bool comes_later(const Walk *walk, const char *pass)
{
    for (uint32_t i = walk->next; i < module_snapshot_count(walk->dumps, walk->function); i++)
        if (strcmp(module_snapshot(walk->dumps, walk->function, i)->pass, pass) == 0)
            return true;
    return false;
}

/* Where the two have come to different passes, the earlier one changed nothing on the other side.
 */
static const char *parting_pass(const Walk walks[SIDES])
{
    if (!walks[0].pass || !walks[1].pass)
        return walks[0].pass ? walks[0].pass : walks[1].pass;
    bool first_is_earlier =
        comes_later(&walks[0], walks[1].pass) && !comes_later(&walks[1], walks[0].pass);
    return walks[first_is_earlier ? 0 : 1].pass;
}

static bool open_walk(Walk *walk, const Allocation *allocation)
{
    Diag unheard = {0};
    const Build *build = allocation->setup.build;
    if (build_can_show_passes(build))
        walk->dumps = pass_dumps_compile(build, allocation->fn->name, &unheard);
    diag_free(&unheard);
    int32_t index = walk->dumps ? module_find_function(walk->dumps, allocation->fn->name) : -1;
    walk->function = (uint32_t)index;
    return index >= 0;
}

void compare_passes(AllocationComparison *comparison, Allocation *const allocations[SIDES])
{
    Walk walks[SIDES] = {0};
    bool goes_on = comparison->stage == PARTS_IN_INPUT && open_walk(&walks[0], allocations[0]) &&
                   open_walk(&walks[1], allocations[1]);
    while (goes_on) {
        advance(&walks[0]);
        advance(&walks[1]);
        goes_on = walks[0].code && walks[1].code && (walks[0].pass || walks[1].pass);
        if (goes_on && code_differs(comparison, walks[0].code, walks[1].code)) {
            comparison->pass = arena_text(&comparison->arena, parting_pass(walks));
            goes_on = false;
        }
    }
    for (unsigned side = 0; side < SIDES; side++) {
        function_free(walks[side].code);
        module_free(walks[side].dumps);
    }
}
