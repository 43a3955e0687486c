#include "cli/json.h"

#include "base/memory.h"
#include "mir/print/print.h"
#include "replay/origin.h"

#include <math.h>

json_t *json_document(const Options *options)
{
    return json_pack("{si ss}", "version", JSON_FORMAT_VERSION, "command", options->command->name);
}

static int collect(const char *bytes, size_t size, void *text)
{
    text_add_bytes(text, bytes, size);
    return 0;
}

void output_json(json_t *document)
{
    /* Nine digits give back any float. */
    const size_t flags = JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9);
    Text text = {0};
    json_dump_callback(document, collect, &text, flags);
    json_decref(document);
    text_add(&text, "\n");
    output_raw(&text);
    text_free(&text);
}

json_t *json_text(const char *string)
{
    if (!string)
        return json_null();
    json_t *value = json_string(string);
    if (value)
        return value;
    Text printable = {0};
    add_name(&printable, string);
    value = json_string(text_string(&printable));
    text_free(&printable);
    return value;
}

json_t *json_float(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *json_register(const Function *fn, Reg reg)
{
    return reg == REG_NONE ? json_null() : json_text(reg_name(fn, reg).text);
}

json_t *json_instruction(const Function *fn, const Instr *instr)
{
    if (!instr)
        return json_null();
    Text text = {0};
    print_instr(&text, fn, instr, PRINT_BRIEF);
    json_t *value = json_text(text_string(&text));
    text_free(&text);
    return value;
}

json_t *json_by_bank(const uint32_t counts[BANK_COUNT])
{
    return json_pack("{si si si}", "sgpr", counts[BANK_SGPR], "vgpr", counts[BANK_VGPR], "agpr",
                     counts[BANK_AGPR]);
}

json_t *json_function(const Allocation *allocation)
{
    const Function *fn = allocation->fn;
    Text compiler = {0};
    origin_compiler(&compiler, allocation);
    json_t *object = json_pack(
        "{so ss si so ss so sb sb so}", "name", json_text(fn->name), "cpu", fn->subtarget.cpu,
        "wave_size", fn->subtarget.wave_size, "budget", json_by_bank(fn->budget.registers),
        "origin", origin_name(allocation->origin), "compiler", json_text(compiler.items), "exact",
        allocation_is_exact(allocation), "what_if", allocation->is_what_if, "run",
        json_text(allocation->setup.build->label));
    text_free(&compiler);
    if (allocation->imported)
        json_object_set_new(object, "unknown_lines",
                            json_integer(allocation->imported->unknown_lines));
    if (allocation->imported && allocation->trace->crash)
        json_object_set_new(object, "compiler_error", json_text(allocation->trace->crash));
    if (allocation->mishap) {
        const Compile *compile = allocation->setup.build->compile;
        const char *message = allocation->shortage ? allocation->shortage : compile->complaint;
        json_object_set_new(object, "compiler_error",
                            json_text(message ? message : allocation->mishap));
    }
    return object;
}

static json_t *json_figure(uint32_t figure)
{
    return figure == FIGURE_UNKNOWN ? json_null() : json_integer(figure);
}

json_t *json_resources(const Resources *r)
{
    json_t *limits = json_array();
    for (OccupancyLimit limit = 0; limit < OCCUPANCY_LIMIT_COUNT; limit++)
        if (resources_limited_by(r, limit))
            json_array_append_new(limits, json_string(occupancy_limit_name(limit)));
    return json_pack("{so so so so so so so so so sb}", "vgprs", json_figure(r->vgprs), "agprs",
                     json_figure(r->agprs), "sgprs", json_figure(r->sgprs), "vgpr_spills",
                     json_figure(r->vgpr_spills), "sgpr_spills", json_figure(r->sgpr_spills),
                     "scratch_bytes", json_figure(r->scratch_bytes), "lds_bytes",
                     json_figure(r->lds_bytes), "occupancy", json_figure(r->occupancy),
                     "limited_by", limits, "reported", r->reported);
}

void json_add_resources(json_t *object, const Allocation *allocation)
{
    Resources resources = allocation_resources(allocation);
    json_object_set_new(object, "resources", json_resources(&resources));
}

void output_functions(const Options *options, const char *name, json_t *functions)
{
    const char *path = options->operands.items[0];
    json_t *document = json_document(options);
    json_object_set_new(document, "file", json_text(path ? path : name));
    json_object_set_new(document, "functions", functions);
    output_json(document);
}

json_t *json_budget_options(SweptBudget budget)
{
    Text text = {0};
    add_budget_options(&text, budget);
    json_t *value = json_text(text.count ? text.items + 1 : NULL);
    text_free(&text);
    return value;
}

json_t *json_fault(const Fault *fault)
{
    return json_pack("{ss ss so si so}", "severity",
                     fault->severity == SEVERITY_ERROR ? "error" : "warning", "kind", fault->kind,
                     "block", fault->block == NO_BLOCK ? json_null() : json_integer(fault->block),
                     "step", fault->step, "summary", json_text(fault->summary));
}

static json_t *json_case(const Options *options, const Case *example, unsigned side)
{
    const Site *site = &example->site;
    Text command = {0};
    add_opening_command(&command, options, site, side, NULL);
    json_t *object = json_fault(&example->fault);
    json_object_update_new(
        object,
        json_pack("{so so so si so}", "file", json_text(site->input->paths[side]), "function",
                  json_text(site->function), "options", json_budget_options(site->budget),
                  "budgets", example->budgets, "command", json_text(command.items)));
    if (example->only_moves)
        json_object_set_new(object, "only_moves", json_true());
    text_free(&command);
    return object;
}

json_t *json_causes(const Options *options, const FaultGroups *groups)
{
    json_t *list = json_array();
    FOR_EACH (group, groups->list) {
        json_t *cases = json_array();
        FOR_EACH (example, group->cases)
            json_array_append_new(cases,
                                  json_case(options, *example, group->change != CHANGE_FIXED));
        json_t *object = json_pack("{so}", "cause", json_text(group_fault(group)->cause));
        if (options->contrast != CONTRAST_NONE)
            json_object_set_new(object, "change", json_string(change_name(group->change)));
        json_object_set_new(object, "cases", cases);
        json_array_append_new(list, object);
    }
    return list;
}

Status visit_input_as_json(const Options *options, Visitor visitor)
{
    Status status = STATUS_DONE;
    Build *build = open_build(options, &status);
    if (!build)
        return STATUS_BAD;
    json_t *functions = json_array();
    Status result = visit_build(options, build, visitor, functions);
    output_functions(options, build->name, functions);
    build_free(build);
    return MAX(status, result);
}
