/* What to try, and in which order. Halving spans does the bulk of the work. An allocator is
 * chaotic, though, so that soon reaches code from which no one thing can go; a random walk over
 * code of the same size then finds the next way down. */
#include "reduce/search.h"

#include "base/memory.h"

enum {
    WALK_PATIENCE = 150,        /* attempts without a smaller function, for each instruction */
    MOST_WALK_PATIENCE = 12000, /* and in all */
    LLC_SLOWNESS = 30,          /* how many replays take as long as one run of llc */
    REGAIN_ATTEMPTS = 1500,
    COARSE_SPANS = 16, /* the first sweeps stop at spans of this share of the function */
};

/* Too few registers are no fault once an instruction has been given more reads, or the budget cut.
 */
static bool is_allowed(const Search *search, const Move *move)
{
    const Symptom *symptom = &search->lead->symptom;
    bool is_short = symptom->has_finding && symptom->finding.kind == FINDING_OUT_OF_REGISTERS;
    return !is_short || (move != &tighten_budget && move != &keep_only_reads);
}

/* ---- Halving ---- */

/* From the end backwards, since removing a read frees its def, and leaves earlier ids as they are.
 */
static void sweep(Search *search, const Move *move, uint32_t width)
{
    Attempt *attempts = NEW_ARRAY(Attempt, search->threads);
    uint32_t left = (search->current.instrs + width - 1) / width * move->choices;
    while (left && !search->stopped) {
        uint32_t count = MIN(left, search->threads);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t turn = left - 1 - i;
            uint32_t first = turn / move->choices * width;
            Aim aim = {first, first + width, move->choices - 1 - turn % move->choices};
            attempts[i] = (Attempt){.steps = {{move, aim}}};
        }
        uint32_t chosen = search_try(search, attempts, count);
        left -= MIN(chosen + 1, count);
    }
    free(attempts);
}

/* Returns whether the function has shrunk. */
static bool halve(Search *search, uint32_t most_spans)
{
    static const Move *const moves[] = {&strip_details,    &remove_regions,  &fold_branches,
                                        &remove_instrs,    &keep_only_reads, &remove_registers,
                                        &retire_registers, &remove_operands, &make_constant,
                                        &merge_blocks,     &even_branches};
    uint64_t before = search->confirmed.size;
    for (uint32_t width = search->current.instrs; width && !search->stopped;
         width = width == 1 ? 0 : (MIN(width, search->current.instrs) + 1) / 2) {
        if (search->current.instrs / width > most_spans)
            break;
        for (size_t i = 0; i < COUNT_OF(moves); i++)
            if (is_allowed(search, moves[i]))
                sweep(search, moves[i], width);
        if (search_has_llc(search))
            search_confirm(search);
    }
    return search->confirmed.size < before;
}

/* ---- Walking ---- */

typedef struct {
    const Move *move;
    unsigned weight;
} Odds;

static const Odds shrinking[] = {{&remove_instrs, 8},    {&remove_registers, 4},
                                 {&keep_only_reads, 3},  {&remove_operands, 3},
                                 {&retire_registers, 4}, {&remove_regions, 4},
                                 {&fold_branches, 2},    {&make_constant, 1},
                                 {&merge_blocks, 1},     {NULL, 0}};

static const Odds stirring[] = {{&swap_instrs, 6},   {&redirect_reads, 4}, {&tighten_budget, 4},
                                {&loosen_budget, 1}, {&even_branches, 1},  {NULL, 0}};

static uint32_t draw(uint32_t *seed, uint32_t below)
{
    *seed = hash_mix(hash_mix(*seed, below), 1);
    return *seed % MAX(below, 1);
}

static const Move *draw_move(const Search *search, const Odds *odds, uint32_t *seed)
{
    unsigned total = 0;
    for (const Odds *entry = odds; entry->move; entry++)
        total += entry->weight;
    unsigned ticket = draw(seed, total);
    while (ticket >= odds->weight)
        ticket -= odds++->weight;
    return is_allowed(search, odds->move) ? odds->move : &swap_instrs;
}

/* The same number gives the same attempt, however many threads there are. */
static Attempt draw_attempt(const Search *search, uint32_t number, bool shrinks)
{
    uint32_t seed = hash_mix(number + 1, 0);
    Attempt attempt = {.may_stay_as_large = true};
    uint32_t form = draw(&seed, 4); /* stir; shrink; shrink and stir; shrink and tighten */
    for (unsigned i = 0; i < (form < 2 ? 1U : 2U); i++) {
        const Move *move = draw_move(search, shrinks && form && !i ? shrinking : stirring, &seed);
        move = i && form == 3 && is_allowed(search, &tighten_budget) ? &tighten_budget : move;
        uint32_t first = draw(&seed, search->current.instrs);
        uint32_t width = 1U << draw(&seed, 1 + draw(&seed, 4));
        attempt.steps[i].move = move;
        attempt.steps[i].aim = (Aim){first, first + width, draw(&seed, UINT32_MAX)};
    }
    return attempt;
}

/* Tries the attempts from `*number` on, one for each thread. Returns whether one was taken. */
static bool step_at_random(Search *search, uint32_t *number, uint32_t end, bool shrinks)
{
    uint32_t count = MIN(search->threads, end - *number);
    Attempt *attempts = NEW_ARRAY(Attempt, count);
    for (uint32_t i = 0; i < count; i++)
        attempts[i] = draw_attempt(search, *number + i, shrinks);
    uint32_t chosen = search_try(search, attempts, count);
    free(attempts);
    *number += MIN(chosen + 1, count);
    return chosen < count;
}

static uint32_t in_attempts(const Search *search, uint32_t replays)
{
    return search->confirms_each ? replays / LLC_SLOWNESS : replays;
}

/* Returns whether the function has lost instructions. */
static bool walk(Search *search, uint32_t *number)
{
    uint32_t before = search->confirmed.instrs;
    uint32_t end = *number + in_attempts(search, MIN(WALK_PATIENCE * before, MOST_WALK_PATIENCE));
    while (*number < end && !search->stopped && search->current.instrs > before - before / 8 - 1) {
        uint32_t instrs = search->current.instrs;
        step_at_random(search, number, end, true);
        if (search->current.instrs < instrs)
            end = *number + in_attempts(search, MIN(WALK_PATIENCE * instrs, MOST_WALK_PATIENCE));
    }
    if (search->current.instrs == before)
        search_move_to(search, candidate_copy(&search->confirmed));
    else if (search_has_llc(search) && !search_confirm(search))
        return true;
    return search->confirmed.instrs < before;
}

void search_shrink(Search *search)
{
    uint32_t number = 0;
    unsigned sgprs = search->fn->budget.registers[BANK_SGPR];
    while (halve(search, COARSE_SPANS))
        ;
    do
        while (halve(search, UINT32_MAX))
            ;
    while (!search->stopped && walk(search, &number));
    /* A budget that the fault does not need would only mislead. */
    search->confirms_each = search_has_llc(search);
    Attempt last = {.steps = {{&set_sgprs, {.choice = sgprs}}}, .may_stay_as_large = true};
    if (!search->stopped && search_try(search, &last, 1) == 0)
        search_keep_current(search);
}

bool search_regain(Search *search)
{
    uint32_t end = search->uses_replay ? REGAIN_ATTEMPTS : REGAIN_ATTEMPTS / LLC_SLOWNESS;
    for (uint32_t number = 0; number < end && !search->stopped;)
        if (step_at_random(search, &number, end, false))
            return true;
    return false;
}
