#include "cli/json.h"
#include "replay/source.h"
#include "trace/explain.h"

static void add_indented(Text *out, Text *lines)
{
    char *rest = lines->count ? lines->items : NULL;
    for (const char *line; (line = next_line(&rest));)
        text_format(out, "        %s\n", line);
}

static void write_text(Text *out, const Allocation *allocation)
{
    Trace *trace = allocation->trace;
    add_function_heading(out, allocation);
    add_resources(out, allocation);
    SourceFiles files = {0};
    Text reasons = {0};
    for (StepId step = 1; step <= trace_last_step(trace); step++) {
        trace_seek(trace, step);
        text_format(out, "%6u  ", step);
        explain_title(out, trace, step);
        text_add(out, "\n");
        text_clear(&reasons);
        explain_step(&reasons, trace);
        if (trace->steps.items[step].kind == STEP_SPILL)
            source_describe_register(&reasons, &files, allocation, trace->steps.items[step].reg);
        add_indented(out, &reasons);
        output_prose(out);
    }
    text_free(&reasons);
    source_files_free(&files);
}

static json_t *effect_json(const Function *fn, const Effect *effect)
{
    if (effect->kind == EFFECT_PRODUCT)
        return json_pack("{ss so}", "kind", "product", "register", json_register(fn, effect->reg));
    if (effect->kind == EFFECT_ASSIGNED || effect->kind == EFFECT_UNASSIGNED)
        return json_pack("{ss so so}", "kind",
                         effect->kind == EFFECT_ASSIGNED ? "assigned" : "unassigned", "register",
                         json_register(fn, effect->reg), "physical",
                         json_register(fn, effect->phys));
    const Instr *instr = effect->instr;
    return json_pack("{ss ss so so}", "kind",
                     effect->kind == EFFECT_INSERTED ? "inserted" : "removed", "role",
                     role_name(instr->role), "block",
                     instr->block ? json_integer(instr->block->label) : json_null(), "instruction",
                     json_instruction(fn, instr));
}

static json_t *reasons_json(const Trace *trace)
{
    json_t *reasons = json_array();
    Text text = {0};
    explain_step(&text, trace);
    char *rest = text.items;
    for (const char *line; (line = next_line(&rest));)
        json_array_append_new(reasons, json_text(line));
    text_free(&text);
    return reasons;
}

static void add_source(json_t *object, const Allocation *allocation, Reg reg)
{
    SourcePlace place = source_of_register(allocation, reg).place;
    if (!place.line)
        return;
    Text path = {0};
    place_path(&path, place);
    json_object_set_new(
        object, "source",
        json_pack("{so si}", "file", json_text(text_string(&path)), "line", place.line));
    text_free(&path);
}

/* Of the current step. */
static json_t *step_json(const Allocation *allocation)
{
    const Trace *trace = allocation->trace;
    const Function *fn = trace->fn;
    const Step *step = &trace->steps.items[trace->position];
    Text title = {0};
    explain_title(&title, trace, trace->position);
    json_t *object =
        json_pack("{si ss ss so}", "step", trace->position, "round", round_name(step->round),
                  "kind", step_kind_name(step->kind), "title", json_text(text_string(&title)));
    text_free(&title);
    if (step_is_approximate(trace, trace->position))
        json_object_set_new(object, "approximate", json_true());
    if (allocation->origin == ORIGIN_LOG)
        json_object_set_new(
            object, "log_line",
            json_integer(allocation->imported->step_lines.items[trace->position].line));
    if (*step_variant_name(step))
        json_object_set_new(object, "variant", json_string(step_variant_name(step)));
    if (step->reg != REG_NONE) {
        json_object_set_new(object, "register", json_register(fn, step->reg));
        json_object_set_new(object, "stage",
                            step->stage == STAGE_UNKNOWN ? json_null()
                                                         : json_string(stage_name(step->stage)));
        json_object_set_new(object, "priority",
                            trace->is_logged ? json_null() : json_integer(step->priority));
        json_object_set_new(object, "weight", json_float(step->weight));
        add_source(object, allocation, step->reg);
    }
    if (step->phys != REG_NONE)
        json_object_set_new(object, "physical", json_register(fn, step->phys));
    json_object_set_new(object, "reasons", reasons_json(trace));

    json_t *list = json_array();
    Effects effects = step_effects(trace, trace->position);
    FOR_EACH (effect, effects)
        json_array_append_new(list, effect_json(fn, effect));
    json_object_set_new(object, "effects", list);
    return object;
}

static json_t *trace_json(const Allocation *allocation)
{
    Trace *trace = allocation->trace;
    json_t *steps = json_array();
    for (StepId step = 1; step <= trace_last_step(trace); step++) {
        trace_seek(trace, step);
        json_array_append_new(steps, step_json(allocation));
    }
    json_t *object = json_function(allocation);
    json_add_resources(object, allocation);
    json_object_set_new(object, "rule", json_text(prologue_rule_name(trace->rule)));
    json_object_set_new(object, "steps", steps);
    return object;
}

static Status trace_function(const Visit *visit)
{
    const Allocation *allocation = visit->allocation;
    Format format = visit->options->format;
    bool has_places =
        format != FORMAT_DECISIONS && module_has_places(allocation_module(allocation));
    if (!visit_run(visit, has_places ? KEEP_INPUT : 0))
        return STATUS_BAD;
    if (format == FORMAT_JSON) {
        json_array_append_new(visit->context, trace_json(allocation));
    } else if (format == FORMAT_DECISIONS) {
        explain_decisions(visit->out, allocation->trace);
        visit_note_origin(visit);
    } else {
        write_text(visit->out, allocation);
    }
    return STATUS_DONE;
}

static Status run(const Options *options)
{
    if (options->format == FORMAT_JSON)
        return visit_input_as_json(options, trace_function);
    return visit_input(options, trace_function, NULL);
}

const Command trace_command = {
    .name = "trace",
    .operands = "FILE",
    .summary = "Print every step of the allocation, with its reasons",
    .details = "--format=decisions prints one bare line for each decision, with LLVM's numbers.\n",
    .example = "regscope trace --vgprs=8 kernel.mir",
    .min_operands = 1,
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_DECISIONS),
    .run = run,
};
