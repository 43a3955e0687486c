/* A reduction from start to end. */
#include "reduce/script.h"
#include "reduce/search.h"

/* Code that is wrong enough makes the verifier stop llc, and then the search must do without it. */
static bool llc_shows_symptom(Search *search)
{
    Lead *lead = search->lead;
    search->compiles++;
    if (candidate_shows_symptom(lead, &lead->first, BY_LLC))
        return true;
    lead->verifies = false;
    search->compiles++;
    lead->verifies = !candidate_shows_symptom(lead, &lead->first, BY_LLC);
    return !lead->verifies;
}

/* A compile from IR knows more than its MIR says, so that may need a nudge to go wrong again. */
static bool begin(Search *search)
{
    Lead *lead = search->lead;
    if (!search_move_to(search, candidate_copy(&lead->first)))
        return false;
    search->replays++;
    search->uses_replay = candidate_shows_symptom(lead, &lead->first, BY_REPLAY);
    if (!search->uses_replay && search_has_llc(search) && lead->symptom.has_finding) {
        lead->replays_bad_side_only = true;
        search->uses_replay = candidate_shows_symptom(lead, &lead->first, BY_REPLAY);
    }
    if (search_has_llc(search) ? llc_shows_symptom(search) : search->uses_replay) {
        search->confirms_each = !search->uses_replay;
        search->confirmed = candidate_copy(&lead->first);
        return true;
    }
    if (search->uses_replay)
        return false;
    search->confirms_each = search_has_llc(search);
    search->uses_replay = lead->symptom.has_finding || !search->confirms_each;
    bool found = search_regain(search);
    search->confirms_each = !search->uses_replay;
    return found;
}

static void report_loss(const Search *search, Diag *diag)
{
    const Lead *lead = search->lead;
    const Side *side = &lead->sides[lead->symptom.bad];
    Location where = {.source = &(Source){.name = lead->file}};
    Text what = {0};
    lead_describe(&what, lead);
    diag_report(diag, SEVERITY_ERROR, where,
                "%s does not show %s when it starts at the allocator, as a test would", side->name,
                text_string(&what));
    text_free(&what);
    for (unsigned i = 0; side->llc && i < lead->side_count; i++) {
        Outcome outcome = outcome_of(lead, &lead->first, i, BY_LLC);
        if (outcome.complaint.count)
            diag_report(diag, SEVERITY_NOTE, where, "%s says: %s", lead->sides[i].name,
                        text_string(&outcome.complaint));
        outcome_free(&outcome);
    }
}

bool reduce(Lead *lead, unsigned threads, const Progress *progress, Reduction *result, Diag *diag)
{
    Search search = {.lead = lead, .threads = threads, .progress = progress};
    bool begun = begin(&search);
    if (begun) {
        search_shrink(&search);
        *result = (Reduction){.instrs_before = lead->first.instrs,
                              .blocks_before = lead->first.blocks,
                              .instrs = search.confirmed.instrs,
                              .blocks = search.confirmed.blocks,
                              .replays = search.replays,
                              .compiles = search.compiles,
                              .was_interrupted = search.stopped};
        write_test(result, lead, &search.confirmed);
    } else if (search.stopped) {
        diag_report(diag, SEVERITY_ERROR, (Location){0}, "interrupted before there was a test");
    } else {
        report_loss(&search, diag);
    }
    search_free(&search);
    return begun;
}

void reduction_free(Reduction *reduction)
{
    text_free(&reduction->test);
    text_free(&reduction->assurance);
}
