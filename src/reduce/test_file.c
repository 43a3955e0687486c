/* The lit test: its RUN line, what it is about, its CHECK lines and the function. */
#include "reduce/script.h"

enum {
    LINE_WIDTH = 100
};

/* It has no colons, so that no word from the user can become a directive of lit or FileCheck. */
static void add_comment(Text *out, const char *sentences)
{
    size_t column = 0;
    for (const char *word = sentences; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        bool wraps = column && column + 1 + length > LINE_WIDTH;
        text_add(out, wraps ? "\n# " : column ? " " : "# ");
        column = wraps ? 0 : column;
        uint32_t start = out->count;
        text_add_printable(out, word, length);
        for (char *colon = out->items + start; (colon = strchr(colon, ':'));)
            *colon = ';';
        column += length + (column ? 1 : 2);
        word += length;
    }
    text_add(out, "\n");
}

static void add_run_line(Text *out, Arena *arena, const Lead *lead, const Candidate *candidate)
{
    if (symptom_is_assertion(&lead->symptom))
        text_add(out, "# REQUIRES: asserts\n");
    text_add(out, "# RUN: llc %s");
    Lead as_run = *lead;
    as_run.verifies |= symptom_is_wrong_code(&lead->symptom);
    Words flags = candidate_flags(arena, &as_run, candidate, lead->symptom.bad);
    FOR_EACH (flag, flags) {
        text_add(out, " ");
        words_add_quoted(out, *flag);
    }
    text_add(out, " | FileCheck %s\n");
}

static void describe_fault(Text *out, const Lead *lead, const Outcome *bad, const Finding *error)
{
    const Symptom *symptom = &lead->symptom;
    const char *culprit = lead->sides[symptom->bad].name;
    if (bad->complaint.count)
        text_format(out, "With this, %s fails and says \"%s\".", culprit,
                    text_string(&bad->complaint));
    else if (error && error->block)
        text_format(out, "In bb.%u of the code from %s, %s [%s].", error->block->label, culprit,
                    error->summary, finding_kind_name(error->kind));
    else if (error)
        text_format(out, "With %s, %s [%s].", culprit, error->summary,
                    finding_kind_name(error->kind));
    else if (symptom->has_finding)
        text_format(out,
                    "In regscope's replay a split breaks the \"Interference\" assertion. %s "
                    "accepts the file, but does not stop there, as a build without assertions "
                    "never would.",
                    culprit);
    else
        text_format(out, "The code from %s %s that from %s.", culprit,
                    symptom->kind == SYMPTOM_COST ? "has more spill code and copies than"
                                                  : "differs from",
                    lead->sides[!symptom->bad].name);
}

static void describe_checks(Text *out, const Checks *checks, bool stops)
{
    if (stops)
        text_add(out, " The test only asks that llc comes to the end.");
    else if (checks->witness && !checks->is_fair)
        text_format(out,
                    " The checks fail on that code, and pass on that from %s, but a real fix "
                    "may need others.",
                    checks->witness);
    else if (checks->witness)
        text_format(out, " The checks fail on that code, and pass on that from %s.",
                    checks->witness);
    else if (checks->script.count)
        text_add(out,
                 " The checks fail on that code, but no correct code was found to try them on.");
    else
        text_add(out,
                 " No check could be found that objects to this, so the test still needs one.");
}

/* If the verifier stops llc on this fault, that is a better test than any CHECK line. */
static bool verifier_objects(const Lead *lead, const Candidate *candidate)
{
    if (lead->verifies)
        return false;
    Lead verifying = *lead;
    verifying.verifies = true;
    return !candidate_shows_symptom(&verifying, candidate, BY_LLC);
}

void write_test(Reduction *result, const Lead *lead, const Candidate *candidate)
{
    const Symptom *symptom = &lead->symptom;
    Arena arena = {0};
    Outcome bad = outcome_of(lead, candidate, symptom->bad,
                             lead->sides[symptom->bad].llc ? BY_LLC : BY_REPLAY);
    const Finding *error =
        bad.allocation && symptom->has_finding ? symptom_error(symptom, bad.allocation) : NULL;
    bool is_difference = symptom->kind == SYMPTOM_CODE || symptom->kind == SYMPTOM_COST;
    bool is_caught = symptom_is_wrong_code(symptom) && verifier_objects(lead, candidate);
    bool stops = is_caught || (!is_difference && !symptom_is_wrong_code(symptom));
    Checks checks = {0};
    if (is_difference && bad.allocation)
        checks = checks_for_difference(&arena, lead, candidate, &bad);
    else if (error && !stops)
        checks = checks_for_error(&arena, lead, candidate, &bad, false);
    describe_fault(&result->assurance, lead, &bad, error);
    text_add(&result->assurance, is_caught ? " The machine verifier notices." : "");
    describe_checks(&result->assurance, &checks, stops);

    Text *out = &result->test;
    add_run_line(out, &arena, lead, candidate);
    text_add(out, "\n");
    add_comment(out, text_string(&result->assurance));
    text_add(out, "\n# CHECK-LABEL: {{^}}body:\n");
    script_print(out, &checks.script);
    text_format(out, "\n%s", text_string(&candidate->text));
    outcome_free(&bad);
    arena_free(&arena);
}
