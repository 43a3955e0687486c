#include "cli/diff.h"

static json_t *boundary_json(const MovedBoundary *moved)
{
    return json_pack("{si si ss sb s[ii] s[oo]}", "block", moved->block, "step", moved->step,
                     "register", moved->scalar ? "scalar" : "vector", "decisive", moved->decisive,
                     "length", moved->length[0], moved->length[1], "end", json_text(moved->end[0]),
                     json_text(moved->end[1]));
}

static json_t *parting_json(const RuleComparison *comparison)
{
    if (!comparison->parting)
        return json_null();
    const ComparedSide *sides = comparison->sides;
    return json_pack("{si ss s[oo] s[oo]}", "step", comparison->parting, "round",
                     round_name(comparison->round), "decision", json_text(sides[0].decision),
                     json_text(sides[1].decision), "placing", json_text(sides[0].placing),
                     json_text(sides[1].placing));
}

static json_t *costs_json(const uint32_t *first, const uint32_t *second)
{
    static const char *const keys[COST_COUNT] = {"spills",     "reloads", "lane_writes",
                                                 "lane_reads", "copies",  "remats"};
    json_t *costs = json_object();
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        json_object_set_new(costs, keys[cost], json_pack("[ii]", first[cost], second[cost]));
    return costs;
}

static json_t *findings_json(const FindingList *findings)
{
    json_t *list = json_array();
    FOR_EACH (entry, *findings) {
        const Finding *finding = *entry;
        json_t *block = finding->block ? json_integer(finding->block->label) : json_null();
        json_array_append_new(
            list, json_pack("{ss ss so si so}", "severity",
                            finding->severity == SEVERITY_ERROR ? "error" : "warning", "kind",
                            finding_kind_name(finding->kind), "block", block, "step", finding->step,
                            "summary", json_text(finding->summary)));
    }
    return list;
}

json_t *diff_function_json(const char *file, const Allocation *allocation,
                           const RuleComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    json_t *boundaries = json_array();
    FOR_EACH (moved, comparison->boundaries)
        json_array_append_new(boundaries, boundary_json(moved));

    json_t *object = json_function(allocation);
    json_object_set_new(object, "file", json_text(file));
    json_object_set_new(object, "differs", json_boolean(rules_differ(comparison)));
    json_object_set_new(object, "boundaries", boundaries);
    json_object_set_new(object, "first_difference", parting_json(comparison));
    json_object_set_new(object, "counts", costs_json(sides[0].costs, sides[1].costs));
    json_object_set_new(object, "fixed", findings_json(&sides[0].only_here));
    json_object_set_new(object, "introduced", findings_json(&sides[1].only_here));
    json_object_set_new(object, "remaining_errors", json_integer(comparison->shared_errors));
    return object;
}

json_t *diff_document(const Options *options, const DiffTotals *totals, json_t *functions)
{
    json_t *document = json_document(options);
    json_object_set_new(
        document, "rules",
        json_pack("[oo]", json_text(totals->rules[0]), json_text(totals->rules[1])));
    json_object_set_new(
        document, "totals",
        json_pack("{si si so si si si si}", "compared", totals->compared, "differing",
                  totals->differing, "counts", costs_json(totals->costs[0], totals->costs[1]),
                  "fixed_errors", totals->errors[0], "introduced_errors", totals->errors[1],
                  "remaining_errors", totals->shared_errors, "bad_files", totals->bad_files));
    json_object_set_new(document, "functions", functions);
    return document;
}
