/* A function's findings, as text and as JSON. */
#include "cli/check/job.h"

#include "replay/dump_walk.h"
#include "replay/origin.h"
#include "replay/source.h"
#include "trace/explain.h"

#include <inttypes.h>

static bool wants_json(const Job *job)
{
    return job->options->format != FORMAT_TEXT;
}

/* For IR, line numbers would be those of llc's output, which the user never sees. */
static bool has_lines(const Job *job)
{
    return module_kind(job->setup.build->module) != INPUT_IR;
}

static uint32_t line_of(const Job *job, const Block *block, const Instr *instr)
{
    if (!has_lines(job))
        return 0;
    if (instr && instr->line)
        return instr->line;
    return block ? block->line : 0;
}

static const char *severity_word(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

static void report_function(void *context, const Allocation *allocation)
{
    Job *job = context;
    origin_describe_check(&job->scope, allocation);
    job->only_replayed = allocation->mishap != NULL;
    job->gave_up = job->only_replayed || allocation_ran_out(allocation);
    if (!wants_json(job))
        return;
    job->json = json_function(allocation);
    json_object_set_new(job->json, "file", json_text(job->path));
    json_object_set_new(job->json, "basis", json_string(basis_name(allocation->basis)));
    json_object_set_new(job->json, "rule", json_text(prologue_rule_name(job->setup.rule)));
    json_object_set_new(job->json, "checked", json_text(text_string(&job->scope)));
    if (allocation->origin == ORIGIN_COMPILE)
        json_object_set_new(job->json, "replay_matches", json_boolean(!allocation->trace->adopted));
    if (budget_is_swept(job->trial->budget))
        json_object_set_new(job->json, "options", json_budget_options(job->trial->budget));
    json_object_set_new(job->json, "findings", json_array());
}

/* ---- JSON ---- */

static json_t *json_nonzero(uint32_t number)
{
    return number ? json_integer(number) : json_null();
}

static json_t *source_json(const Job *job, const Function *fn, const Instr *instr)
{
    SourcePlace place = instr ? source_of_instr(fn, instr) : function_place(fn);
    if (!place.line)
        return json_null();
    Text path = {0};
    source_path(&path, job->setup.build, place);
    json_t *source =
        json_pack("{so si}", "file", json_text(text_string(&path)), "line", place.line);
    text_free(&path);
    return source;
}

static void add_place(json_t *object, const Job *job, const Function *fn, const FindingPart *place)
{
    json_object_set_new(object, "block",
                        place->block ? json_integer(place->block->label) : json_null());
    json_object_set_new(object, "line", json_nonzero(line_of(job, place->block, place->instr)));
    json_object_set_new(object, "instruction", json_instruction(fn, place->instr));
    json_object_set_new(object, "source", source_json(job, fn, place->instr));
    json_object_set_new(object, "step", json_nonzero(place->step));
    json_object_set_new(object, "round", json_text(place->step ? round_name(place->round) : NULL));
}

static json_t *finding_json(const Job *job, const Function *fn, const Finding *finding,
                            const Snapshot *snapshot)
{
    json_t *object = json_pack("{ss ss so so}", "severity", severity_word(finding->severity),
                               "kind", finding_kind_name(finding->kind), "summary",
                               json_text(finding->summary), "story", json_text(finding->story));
    add_place(object, job, fn,
              &(FindingPart){.block = finding->block,
                             .instr = finding->instr,
                             .step = finding->step,
                             .round = finding->round});
    json_object_set_new(object, "lanes",
                        finding->lanes ? json_sprintf("0x%" PRIx64, finding->lanes) : json_null());
    json_object_set_new(object, "pass",
                        json_text(snapshot && !snapshot->before ? snapshot->pass : NULL));
    json_t *parts = json_array();
    FOR_EACH (part, finding->parts) {
        json_t *item = json_pack("{ss}", "part", part_kind_name(part->kind));
        add_place(item, job, fn, part);
        json_array_append_new(parts, item);
    }
    json_object_set_new(object, "parts", parts);
    return object;
}

/* ---- Text ---- */

static void add_prefix(Job *job, uint32_t line, const char *word)
{
    add_name(&job->out, job->setup.build->name);
    if (line)
        text_format(&job->out, ":%u", line);
    text_format(&job->out, ": %s: ", word);
}

static const Snapshot *snapshot_of(const Job *job, uint32_t position)
{
    return module_snapshot(job->setup.build->module, job->setup.function, position);
}

/* A pass may run several times, and llc counts its runs from 0. */
static void add_run_number(Job *job, const Snapshot *snapshot)
{
    uint32_t earlier = 0;
    const Snapshot *other;
    for (uint32_t i = 0; (other = snapshot_of(job, i)) != snapshot; i++)
        earlier += other->before == snapshot->before && strcmp(other->pass, snapshot->pass) == 0;
    if (earlier && strcmp(snapshot->pass, snapshot->title) != 0)
        text_format(&job->out, "    That is the run which -stop-%s=%s,%u names.\n",
                    snapshot->before ? "before" : "after", snapshot->pass, earlier);
}

static void add_origin(Job *job, const Finding *finding, const Snapshot *snapshot)
{
    if (snapshot) {
        bool is_first = snapshot == snapshot_of(job, 0);
        text_format(&job->out, "    %s %s %s (%s), in the dump at line %u.\n",
                    is_first ? "It is there already" : "It first appears",
                    snapshot->before ? "before" : "after", snapshot->pass, snapshot->title,
                    snapshot->line);
        add_run_number(job, snapshot);
        if (strstr(snapshot->pass, "rewriter"))
            text_add(&job->out, "    A dump shows no assignment before the rewriter, so suspect "
                                "the pass that made it.\n");
    } else if (finding->step && !(finding->instr && finding->instr->step == finding->step)) {
        text_format(&job->out, "    It comes of step %u, in the %s round.\n", finding->step,
                    round_name(finding->round));
    }
}

static void add_log_lines(Job *job, const Allocation *allocation, const Finding *finding)
{
    if (allocation->origin != ORIGIN_LOG || !finding->step)
        return;
    text_format(&job->out, "    Step %u (", finding->step);
    explain_title(&job->out, allocation->trace, finding->step);
    text_format(&job->out, ") starts at line %u of the log.\n",
                allocation->imported->step_lines.items[finding->step].line);
}

static void add_source_line(Job *job, const Function *fn, const Finding *finding)
{
    SourcePlace place = finding->instr ? source_of_instr(fn, finding->instr) : (SourcePlace){0};
    if (!place.line)
        return;
    text_add(&job->out, "    In the source it is at ");
    place_describe(&job->out, place);
    text_add(&job->out, ".\n");
}

static void add_finding(Job *job, const Allocation *allocation, const Finding *finding,
                        const Snapshot *snapshot)
{
    const Function *fn = allocation->fn;
    Text *out = &job->out;
    /* What concerns the whole function is told at its entry. */
    const Block *block = finding->block || !fn->blocks.count ? finding->block : fn->blocks.items[0];
    add_prefix(job, line_of(job, block, finding->instr), severity_word(finding->severity));
    text_format(out, "bb.%u of @", block ? block->label : 0);
    add_name(out, fn->name);
    if (snapshot)
        text_format(out, ", %s %s", snapshot->before ? "before" : "after", snapshot->pass);
    if (job->setup.build->label)
        text_format(out, ", in %s", job->setup.build->label);
    if (allocation->origin == ORIGIN_REPLAY && job->setup.build->compile)
        text_add(out, ", in regscope's replay");
    text_add(out, budget_is_swept(job->trial->budget) ? ", with" : "");
    add_budget_options(out, job->trial->budget);
    text_format(out, ": %s [%s]\n", finding->summary, finding_kind_name(finding->kind));

    Text lines = {0};
    if (has_lines(job))
        finding_describe(&lines, fn, finding);
    else
        finding_describe_without_lines(&lines, fn, finding);
    char *rest = lines.items;
    for (const char *line; (line = next_line(&rest));)
        text_format(out, "    %s\n", line);
    text_free(&lines);
    if (finding->kind != FINDING_INCOMPLETE)
        add_origin(job, finding, snapshot);
    add_log_lines(job, allocation, finding);
    add_source_line(job, fn, finding);
    if (finding->step && step_is_approximate(allocation->trace, finding->step))
        text_add(out,
                 "    The code is the compiler's, but the steps of that round are approximate.\n");
}

void job_report_finding(Job *job, const Allocation *allocation, const Finding *finding)
{
    bool is_of_a_pass = allocation->basis == BASIS_DUMP && finding->kind != FINDING_OVER_LIMIT;
    const Snapshot *snapshot = is_of_a_pass ? snapshot_of(job, allocation->setup.snapshot) : NULL;
    job->errors += finding->severity == SEVERITY_ERROR;
    job->warnings += finding->severity == SEVERITY_WARNING;
    uint32_t start = job->out.count;
    json_t *object = wants_json(job) ? finding_json(job, allocation->fn, finding, snapshot) : NULL;
    if (!object)
        add_finding(job, allocation, finding, snapshot);
    else if (finding->step && step_is_approximate(allocation->trace, finding->step))
        json_object_set_new(object, "approximate", json_true());
    if (object)
        json_array_append_new(json_object_get(job->json, "findings"), object);
    if (job->options->given[OPTION_SWEEP] && finding->severity == SEVERITY_ERROR)
        vec_push_in(&job->arena, job->sightings,
                    (Sighting){fault_of_finding(&job->arena, finding),
                               arena_text(&job->arena, text_string(&job->out) + start), object});
}

static void report_finding(void *job, const Allocation *allocation, const Finding *finding)
{
    job_report_finding(job, allocation, finding);
}

static void check_dump(Job *job, Diag *diag)
{
    dump_walk(job->setup, &(DumpWalker){report_function, report_finding, job}, diag);
    if (!has_limits(job->options) || diag->error_count)
        return;
    Setup setup = setup_for_result(job->setup);
    Allocation *result = allocation_load(&setup, diag);
    if (result)
        job_judge_limits(job, result);
    allocation_free(result);
}

void job_run(Job *job)
{
    Diag *diag = &job->trial->diag;
    bool is_swept = budget_is_swept(job->trial->budget);
    if (module_kind(job->setup.build->module) == INPUT_DUMP && !is_swept) {
        check_dump(job, diag);
        return;
    }
    Allocation *allocation = trial_load(job->trial, 0);
    if (!diag->error_count && allocation_run(allocation, CHECK_CODE, NULL, diag)) {
        report_function(job, allocation);
        FOR_EACH (finding, allocation->findings->list)
            job_report_finding(job, allocation, finding);
        if (has_limits(job->options) && !is_swept && !job->gave_up)
            job_judge_limits(job, allocation);
    }
    allocation_free(allocation);
}

void job_free(Job *job)
{
    json_decref(job->json);
    text_free(&job->out);
    text_free(&job->scope);
    arena_free(&job->arena);
    free(job);
}
