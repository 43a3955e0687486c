#include "cli/spills/spills.h"

static json_t *place_json(SourcePlace place)
{
    if (!place.line)
        return json_null();
    Text path = {0};
    place_path(&path, place);
    json_t *object =
        json_pack("{so si}", "file", json_text(text_string(&path)), "line", place.line);
    text_free(&path);
    return object;
}

static json_t *blame_json(const SpillReport *report, const Blame *blame)
{
    json_t *registers = json_array();
    FOR_EACH (reg, blame->values)
        json_array_append_new(registers, json_register(report->input, *reg));
    json_t *variables = json_array();
    FOR_EACH (name, blame->names)
        json_array_append_new(variables, json_text(*name));
    return json_pack("{so so so ss so so so si si so}", "where", json_text(blame->where), "source",
                     place_json(blame->story.place), "code", json_text(blame->text), "bank",
                     bank_key(blame->is_scalar ? BANK_SGPR : BANK_VGPR), "kind",
                     json_text(blame->story.def ? value_kind_name(blame->story.kind) : NULL),
                     "registers", registers, "variables", variables, "stores", blame->stores,
                     "reloads", blame->reloads, "cost", json_float(blame->cost));
}

static json_t *suggestion_json(const Suggestion *suggestion)
{
    static const char *const trials[] = {[TRIAL_COMPILED] = "compile", [TRIAL_REPLAYED] = "replay"};
    Attribute attribute = suggestion->attribute;
    return json_pack(
        "{so so so so so}", "text", json_text(suggestion->text), "attribute",
        attribute.key ? json_pack("{ss ss}", "name", attribute.key, "value", attribute.value)
                      : json_null(),
        "flag", json_text(suggestion->flag), "measured_by", json_text(trials[suggestion->trial]),
        "resources", suggestion->trial ? json_resources(&suggestion->result) : json_null());
}

json_t *spill_report_json(const SpillReport *report)
{
    json_t *blames = json_array();
    FOR_EACH (blame, report->blames)
        json_array_append_new(blames, blame_json(report, blame));
    json_t *causes = json_array();
    FOR_EACH (cause, report->causes)
        json_array_append_new(causes,
                              json_pack("{ss ss so so}", "kind", cause_kind_name(cause->kind),
                                        "bank", bank_key(cause->bank), "source",
                                        place_json(cause->place), "text", json_text(cause->text)));
    json_t *suggestions = json_array();
    FOR_EACH (suggestion, report->suggestions)
        json_array_append_new(suggestions, suggestion_json(suggestion));

    json_t *object = report->allocation
                         ? json_function(report->allocation)
                         : json_pack("{so ss ss}", "name", json_text(report->name), "cpu",
                                     report->input->subtarget.cpu, "origin", "remarks");
    json_object_set_new(object, "source_name", json_text(report->source_name));
    json_object_set_new(object, "resources", json_resources(&report->resources));
    json_object_update_new(
        object, json_pack("{so so so so so so so}", "source", place_json(report->place), "summary",
                          json_text(report->headline), "budget_reason", json_text(report->budget),
                          "limitation", json_text(report->limitation), "spilled", blames, "causes",
                          causes, "suggestions", suggestions));
    return object;
}
