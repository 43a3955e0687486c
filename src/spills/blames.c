/* Spill code grouped by the source line of the values that it moves. */
#include "base/map.h"
#include "base/memory.h"
#include "spills/parts.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_VARIABLES = 3 /* in Blame.variables */
};

typedef struct {
    SpillReport *report;
    Map by_key;            /* positions in the report's list, from 1 */
    uint32_t *by_register; /* likewise */
} Grouping;

static Blame *blame_at(const Grouping *grouping, uint32_t position)
{
    return &grouping->report->blames.items[position - 1];
}

static uint32_t find_blame(Grouping *grouping, Blame blame)
{
    SpillReport *report = grouping->report;
    const char *key =
        arena_format(&report->arena, "%d %s %s", blame.is_scalar, blame.where, blame.text);
    uint32_t *position = map_at_text(&grouping->by_key, key, strlen(key));
    if (!*position) {
        vec_push_in(&report->arena, report->blames, blame);
        *position = report->blames.count;
    }
    return *position;
}

static void add_variable(SpillReport *report, Blame *blame, const char *name)
{
    if (!name)
        return;
    FOR_EACH (known, blame->names)
        if (strcmp(*known, name) == 0)
            return;
    vec_push_in(&report->arena, blame->names, name);
}

/* A value is judged from the worst point if it is live there, and else from its spill code. */
static const Block *viewpoint(const SpillReport *report, const SpillAccess *access)
{
    const Instr *worst = access->is_scalar ? report->scalars.at : report->vectors.at;
    const Interval *interval = function_vreg(report->input, access->value)->interval;
    if (worst && interval && range_live_at(&interval->main, instr_slot(worst)))
        return worst->block;
    return report->input->blocks.items[access->instr->block->index];
}

static uint32_t blame_value(Grouping *grouping, const SpillAccess *access)
{
    SpillReport *report = grouping->report;
    const Block *block = viewpoint(report, access);
    ValueStory story = value_story(report->values, access->value, block);
    Text text = {0};
    if (story.place.line)
        source_add_line(&text, &report->files, report->allocation->setup.build, story.place);
    else if (story.def)
        text_add(&text, story.def->opcode->name);
    const char *where = say_where(report, story.place, story.def ? story.def->block : block);
    uint32_t position = find_blame(grouping, (Blame){.is_scalar = access->is_scalar,
                                                     .story = story,
                                                     .where = where,
                                                     .text = keep_text(report, &text)});
    vec_push_in(&report->arena, blame_at(grouping, position)->values, access->value);
    add_variable(report, blame_at(grouping, position), story.variable);
    return position;
}

static uint32_t blame_access(Grouping *grouping, const SpillAccess *access)
{
    if (access->value) {
        uint32_t *known = &grouping->by_register[vreg_index(access->value)];
        return *known ? *known : (*known = blame_value(grouping, access));
    }
    bool for_caller = access->is_scalar && !grouping->report->input->info.is_entry;
    return find_blame(grouping, (Blame){.is_scalar = access->is_scalar,
                                        .where = access->is_whole_wave ? "whole-wave VGPRs"
                                                 : for_caller          ? "the caller's SGPRs"
                                                                       : "other values",
                                        .text = ""});
}

/* A vector spill goes to memory and a scalar one only to a lane, so their costs do not compare. */
static int compare_blames(const void *left, const void *right)
{
    const Blame *a = left;
    const Blame *b = right;
    if (a->is_scalar != b->is_scalar)
        return COMPARE(a->is_scalar, b->is_scalar);
    int order = COMPARE(b->cost, a->cost);
    return order ? order : COMPARE(a->costliest, b->costliest);
}

static const char *list_variables(SpillReport *report, const Words *names)
{
    Text list = {0};
    for (uint32_t i = 0; i < MIN(names->count, MOST_VARIABLES); i++)
        text_format(&list, "%s%s", i ? ", " : "", names->items[i]);
    text_add(&list, names->count > MOST_VARIABLES ? ", ..." : "");
    return keep_text(report, &list);
}

Share blame_share(const SpillReport *report, const Blame *blame)
{
    double whole = report->costs[blame->is_scalar];
    unsigned percent = whole > 0 ? (unsigned)lround(100 * blame->cost / whole) : 0;
    Share share = {"<1%"};
    if (percent)
        snprintf(share.text, sizeof share.text, "%u%%", MIN(percent, 100U));
    return share;
}

void find_blames(SpillReport *report)
{
    Grouping grouping = {report, {0}, NEW_ARRAY(uint32_t, report->input->vregs.count + 1)};
    FOR_EACH (access, report->accesses) {
        Blame *blame = blame_at(&grouping, blame_access(&grouping, access));
        *(access->is_store ? &blame->stores : &blame->reloads) += access->words;
        blame->cost += access->cost;
        report->costs[access->is_scalar] += access->cost;
        if (!blame->costliest || access->cost > blame->costliest->cost)
            blame->costliest = access;
    }
    FOR_EACH (blame, report->blames)
        blame->variables = list_variables(report, &blame->names);
    vec_sort(report->blames, compare_blames);
    map_free(&grouping.by_key);
    free(grouping.by_register);
}
