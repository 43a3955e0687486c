/* Making candidates and judging them, several at a time. */
#include "reduce/search.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "reduce/script.h"

typedef struct {
    Candidate candidate;
    uint64_t hash;
    bool was_replayed, was_compiled, shows_symptom;
} Result;

typedef struct {
    const Search *search;
    const Attempt *attempts;
    Result *results;
} Batch;

static void unload(Search *search)
{
    function_free(search->fn);
    build_free(search->build);
    text_free(&search->current.text);
}

bool search_move_to(Search *search, Candidate candidate)
{
    unload(search);
    Diag unheard = {0};
    search->current = candidate;
    search->build = candidate_open(search->lead, &candidate, search->lead->symptom.bad);
    search->fn = search->build ? module_load(search->build->module, 0, &unheard) : NULL;
    search->roles = search->fn ? roles_find(&search->fn->arena, search->fn) : NULL;
    diag_free(&unheard);
    search->stays_fair = search->stays_fair || candidate_has_fair_checks(search->lead, &candidate);
    return search->fn != NULL;
}

void search_free(Search *search)
{
    unload(search);
    text_free(&search->confirmed.text);
    map_free(&search->judged);
}

static uint64_t hash_of(const Candidate *candidate)
{
    uint32_t halves[2] = {candidate->stress, ~candidate->stress};
    for (uint32_t i = 0; i < candidate->text.count; i++)
        halves[i % 2] = hash_mix(halves[i % 2], (unsigned char)candidate->text.items[i]);
    return map_pair(halves[0], halves[1]);
}

/* False if one of the moves cannot be made. */
static bool make_candidate(const Search *search, const Attempt *attempt, Candidate *candidate)
{
    Draft draft = draft_new(search->fn, search->roles, search->current.has_table);
    for (unsigned i = 0; i < MOST_MOVES && attempt->steps[i].move; i++) {
        if (!attempt->steps[i].move->apply(&draft, attempt->steps[i].aim)) {
            draft_free(&draft);
            return false;
        }
    }
    *candidate = candidate_of(&draft);
    return true;
}

static void judge(void *context, uint32_t index)
{
    const Batch *batch = context;
    const Search *search = batch->search;
    const Attempt *attempt = &batch->attempts[index];
    Result *result = &batch->results[index];
    if (!make_candidate(search, attempt, &result->candidate))
        return;
    const Candidate *candidate = &result->candidate;
    result->hash = hash_of(candidate);
    bool is_worth_it = attempt->may_stay_as_large ? candidate->instrs <= search->current.instrs
                                                  : candidate->size < search->current.size;
    if (!is_worth_it || map_get(&search->judged, result->hash))
        return;
    result->was_replayed = search->uses_replay;
    if (search->uses_replay && !candidate_shows_symptom(search->lead, candidate, BY_REPLAY))
        return;
    if (search->stays_fair && !candidate_has_fair_checks(search->lead, candidate))
        return;
    result->was_compiled = search->confirms_each;
    result->shows_symptom =
        !search->confirms_each || candidate_shows_symptom(search->lead, candidate, BY_LLC);
}

static void tell_progress(Search *search, const char *doing)
{
    Text status = {0};
    text_format(&status, "Reducing: %u of %u instructions, %u block%s, %u tried; %s",
                search->current.instrs, search->lead->first.instrs, search->current.blocks,
                plural(search->current.blocks), MAX(search->replays, search->compiles), doing);
    search->stopped |= !progress_goes_on(search->progress, text_string(&status));
    text_free(&status);
}

void search_keep_current(Search *search)
{
    text_free(&search->confirmed.text);
    search->confirmed = candidate_copy(&search->current);
}

static bool is_best_yet(const Search *search)
{
    return !search->confirmed.text.count || search->current.size < search->confirmed.size;
}

uint32_t search_try(Search *search, const Attempt *attempts, uint32_t count)
{
    Batch batch = {search, attempts, NEW_ARRAY(Result, count)};
    parallel_for(count, search->threads, judge, &batch);
    /* What follows the first success is dropped unseen, as if it had never been tried. */
    uint32_t chosen = 0;
    for (; chosen < count; chosen++) {
        const Result *result = &batch.results[chosen];
        search->replays += result->was_replayed;
        search->compiles += result->was_compiled;
        if (result->shows_symptom)
            break;
        if (result->was_replayed || result->was_compiled)
            *map_at(&search->judged, result->hash) = 1;
    }
    for (uint32_t i = 0; i < count; i++)
        if (i != chosen)
            text_free(&batch.results[i].candidate.text);
    if (chosen < count) {
        search_move_to(search, batch.results[chosen].candidate);
        if ((search->confirms_each || !search_has_llc(search)) && is_best_yet(search))
            search_keep_current(search);
    }
    free(batch.results);
    tell_progress(search, attempts[0].steps[0].move->doing);
    return chosen;
}

bool search_confirm(Search *search)
{
    if (!is_best_yet(search))
        return true;
    search->compiles++;
    if (candidate_shows_symptom(search->lead, &search->current, BY_LLC)) {
        search_keep_current(search);
        return true;
    }
    search->confirms_each = true;
    search->stays_fair = false;
    search_move_to(search, candidate_copy(&search->confirmed));
    return false;
}
