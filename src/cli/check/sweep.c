#include "cli/check/sweep.h"

bool sweep_take_job(SweepReport *report, Job *job)
{
    bool is_swept = budget_is_swept(job->trial->budget);
    if (is_swept && (job->gave_up || !job->scope.count)) {
        report->too_tight++;
        return false;
    }
    report->budgets += is_swept;
    report->compiled += job->trial->budget.are_attributes;
    Site site = site_of_trial(job->trial, 0);
    uint32_t errors = report->errors;
    json_t *fresh = json_array();
    FOR_EACH (sighting, job->sightings) {
        Case *added = groups_add(&report->groups, CHANGE_NONE, &site, &sighting->fault);
        if (!added || !is_swept)
            continue;
        report->errors++;
        added->story = arena_text(&report->groups.arena, sighting->text);
        json_array_append(fresh, sighting->json);
    }
    if (is_swept && job->json)
        json_object_set(job->json, "findings", fresh);
    json_decref(fresh);
    return report->errors > errors;
}

void sweep_take_subject(SweepReport *report, const Subject *subject)
{
    Arena *arena = &report->groups.arena;
    Fault fault;
    report->unswept += subject->unswept;
    report->too_tight += subject->trials.count ? 0 : subject->limits.count;
    /* That is no error at a function's own budget either: a test's MIR often lacks what the later
     * passes need of spill code. */
    bool crashed_later = subject->builds[0] && subject->builds[0]->compile->crashed_later;
    if (!subject->limits.count || crashed_later || !fault_of_build(arena, subject, 0, &fault))
        return;
    Site site = site_of_failure(subject, 0);
    Case *added = groups_add(&report->groups, CHANGE_NONE, &site, &fault);
    if (!added)
        return;
    Text story = {0};
    add_name(&story, subject->ways[0]->name);
    text_add(&story, ": error: with");
    add_budget_options(&story, site.budget);
    text_format(&story, ": %s [%s]\n", fault.summary, fault.kind);
    added->story = arena_text(arena, story.items);
    text_free(&story);
    report->errors++;
    report->crashes++;
}

/* The first case is told in full, and the others in a line each. */
static void write_group(Text *out, const Options *options, const FaultGroup *group)
{
    uint32_t count = 0;
    FOR_EACH (example, group->cases)
        count += (*example)->story != NULL;
    if (!count)
        return;
    text_format(out, "Under tighter budgets, %u error%s of this cause: ", count, plural(count));
    add_name(out, group_fault(group)->cause);
    text_add(out, "\n");
    bool in_full = true;
    FOR_EACH (example, group->cases) {
        const char *story = (*example)->story;
        if (!story)
            continue;
        text_add_bytes(out, story, in_full ? strlen(story) : strcspn(story, "\n") + 1);
        text_add(out, "    $ ");
        add_opening_command(out, options, &(*example)->site, 0, NULL);
        text_add(out, "\n");
        in_full = options->given[OPTION_DETAILS] != NULL;
    }
    text_add(out, "\n");
}

void sweep_write(SweepReport *report, const Options *options)
{
    Text out = {0};
    groups_sort(&report->groups);
    FOR_EACH (group, report->groups.list)
        write_group(&out, options, group);
    text_format(&out, "Swept %u tighter budget%s", report->budgets, plural(report->budgets));
    if (report->compiled && report->compiled < report->budgets)
        text_format(&out, ", %u with the compiler and the rest", report->compiled);
    if (report->budgets)
        text_add(&out, report->compiled == report->budgets ? " with the compiler"
                                                           : " in regscope's replay");
    add_sweep_gaps(&out, report->too_tight, report->unswept);
    text_add(&out, ".\n");
    output_text(&out);
    text_free(&out);
}

void sweep_add_json(SweepReport *report, const Options *options, json_t *document)
{
    groups_sort(&report->groups);
    json_object_set_new(document, "sweep",
                        json_pack("{si si si}", "checked", report->budgets, "too_tight",
                                  report->too_tight, "unswept", report->unswept));
    json_object_set_new(document, "causes", json_causes(options, &report->groups));
}
