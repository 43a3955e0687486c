#include "cli/diff/diff.h"

/* ---- Two rules ---- */

static json_t *boundary_json(const MovedBoundary *moved)
{
    return json_pack("{si si ss sb s[ii] s[oo]}", "block", moved->block, "step", moved->step,
                     "register", moved->scalar ? "scalar" : "vector", "decisive", moved->decisive,
                     "length", moved->length[0], moved->length[1], "end", json_text(moved->end[0]),
                     json_text(moved->end[1]));
}

static json_t *parting_json(const AllocationComparison *comparison)
{
    if (!comparison->parting)
        return json_null();
    const ComparedSide *sides = comparison->sides;
    return json_pack("{si ss s[oo] s[oo]}", "step", comparison->parting, "round",
                     round_name(comparison->round), "decision", json_text(sides[0].decision),
                     json_text(sides[1].decision), "placing", json_text(sides[0].placing),
                     json_text(sides[1].placing));
}

static void add_rules(json_t *object, const AllocationComparison *comparison)
{
    json_t *boundaries = json_array();
    FOR_EACH (moved, comparison->boundaries)
        json_array_append_new(boundaries, boundary_json(moved));
    json_object_set_new(object, "boundaries", boundaries);
    json_object_set_new(object, "first_difference", parting_json(comparison));
}

/* ---- Two compiles ---- */

static json_t *side_json(const Trial *trial, unsigned side, const Allocation *allocation,
                         const AllocationComparison *comparison)
{
    if (!allocation)
        return json_null();
    const ComparedSide *compared = &comparison->sides[side];
    json_t *object = json_function(allocation);
    json_object_set_new(object, "file", json_text(trial_path(trial, side)));
    if (compared->ending == ENDING_ALLOCATED)
        json_add_resources(object, allocation);
    if (comparison->has_costs)
        json_object_set_new(object, "peak", json_by_bank(compared->peak));
    return object;
}

static json_t *line_json(const LinePressure *line)
{
    return line->number ? json_pack("{so si so}", "file", json_text(line->file), "line",
                                    line->number, "peak", json_by_bank(line->peak))
                        : json_null();
}

static void add_compiles(json_t *object, const Trial *trial, Allocation *const allocations[SIDES],
                         const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    json_t *lines = json_array();
    FOR_EACH (line, comparison->lines)
        json_array_append_new(
            lines, json_pack("[oo]", line_json(&line->sides[0]), line_json(&line->sides[1])));
    json_object_set_new(object, "sides",
                        json_pack("[oo]", side_json(trial, 0, allocations[0], comparison),
                                  side_json(trial, 1, allocations[1], comparison)));
    json_object_set_new(
        object, "first_stage",
        comparison->stage
            ? json_pack("{ss so s[oo]}", "stage", parting_stage_name(comparison->stage), "pass",
                        json_text(comparison->pass), "code", json_text(sides[0].first_difference),
                        json_text(sides[1].first_difference))
            : json_null());
    json_object_set_new(object, "lines", lines);
}

/* ---- Either ---- */

static json_t *costs_json(const uint32_t *first, const uint32_t *second)
{
    static const char *const keys[COST_COUNT] = {"spills",     "reloads", "lane_writes",
                                                 "lane_reads", "copies",  "remats"};
    json_t *costs = json_object();
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        json_object_set_new(costs, keys[cost], json_pack("[ii]", first[cost], second[cost]));
    return costs;
}

static json_t *faults_json(const Faults *faults)
{
    json_t *list = json_array();
    FOR_EACH (fault, *faults)
        json_array_append_new(list, json_fault(fault));
    return list;
}

json_t *diff_function_json(const Trial *trial, Allocation *const allocations[SIDES],
                           const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    unsigned side = allocations[0] == NULL;
    json_t *object = json_function(allocations[side]);
    json_object_set_new(object, "file", json_text(trial_path(trial, side)));
    json_object_set_new(object, "differs", json_boolean(comparison_differs(comparison)));
    if (comparison->contrast == CONTRAST_RULES)
        add_rules(object, comparison);
    else
        add_compiles(object, trial, allocations, comparison);
    json_object_set_new(object, "counts",
                        comparison->has_costs || comparison->contrast == CONTRAST_RULES
                            ? costs_json(sides[0].costs, sides[1].costs)
                            : json_null());
    json_object_set_new(object, "fixed", faults_json(&sides[0].only_here));
    json_object_set_new(object, "introduced", faults_json(&sides[1].only_here));
    json_object_set_new(object, "remaining_errors", json_integer(comparison->shared.count));
    return object;
}

static json_t *totals_json(const Totals *totals)
{
    return json_pack("{si si so}", "compared", totals->compared, "differing", totals->differing,
                     "counts", costs_json(totals->costs[0], totals->costs[1]));
}

json_t *diff_document(const Outline *outline, const Verdict *verdict, json_t *functions)
{
    static const char *const keys[] = {[CONTRAST_RULES] = "rules",
                                       [CONTRAST_COMPILERS] = "compilers",
                                       [CONTRAST_INPUTS] = "inputs"};
    const Options *options = outline->options;
    const FaultGroups *groups = &verdict->groups;
    json_t *document = json_document(options);
    json_object_set_new(
        document, keys[options->contrast],
        json_pack("[oo]", json_text(outline->names[0]), json_text(outline->names[1])));
    json_t *totals = totals_json(&verdict->own);
    json_object_update_new(
        totals, json_pack("{si si si si}", "fixed_errors",
                          groups_count(groups, CHANGE_FIXED, SEVERITY_ERROR), "introduced_errors",
                          groups_count(groups, CHANGE_INTRODUCED, SEVERITY_ERROR),
                          "remaining_errors", groups_count(groups, CHANGE_NONE, SEVERITY_ERROR),
                          "bad_files", verdict->bad_files));
    json_object_set_new(document, "totals", totals);
    if (options->given[OPTION_SWEEP]) {
        json_t *sweep = totals_json(&verdict->swept);
        json_object_set_new(sweep, "too_tight", json_integer(verdict->too_tight));
        json_object_set_new(sweep, "unswept", json_integer(verdict->unswept));
        json_object_set_new(document, "sweep", sweep);
    }
    json_object_set_new(document, "causes", json_causes(options, groups));
    json_object_set_new(document, "functions", functions);
    return document;
}
