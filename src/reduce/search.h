/* The search for a smaller candidate. */
#ifndef REGSCOPE_REDUCE_SEARCH_H
#define REGSCOPE_REDUCE_SEARCH_H

#include "base/map.h"
#include "reduce/lead.h"
#include "reduce/moves.h"

enum {
    MOST_MOVES = 3
};

/* Moves that are made together, and judged as one. */
typedef struct {
    struct {
        const Move *move; /* NULL after the last */
        Aim aim;
    } steps[MOST_MOVES];
    bool may_stay_as_large;
} Attempt;

typedef struct {
    Lead *lead;
    unsigned threads;
    const Progress *progress;
    bool stopped;

    bool uses_replay;   /* it shows the symptom too, so it can stand in for llc */
    bool confirms_each; /* llc judges each candidate that the replay passes, not just the latest */
    bool stays_fair;    /* it has had fair CHECK lines, and may not lose them */
    uint32_t replays, compiles;
    Map judged; /* the hashes of the candidates that failed */

    Candidate current;
    Candidate confirmed; /* the best that is known to show the symptom */
    /* `current`, loaded. */
    Build *build;
    Function *fn;
    const Role *roles;
} Search;

static inline bool search_has_llc(const Search *search)
{
    return search->lead->sides[search->lead->symptom.bad].llc != NULL;
}

/* Takes over `candidate`. False if it cannot be read. */
bool search_move_to(Search *search, Candidate candidate);
/* Moves on by the first of the attempts that keeps the symptom, and returns its position, or else
 * `count`. That is at most Search.threads. */
uint32_t search_try(Search *search, const Attempt *attempts, uint32_t count);
void search_keep_current(Search *search);
/* Makes `current` the confirmed one if llc agrees. Otherwise it goes back to that, and returns
 * false. */
bool search_confirm(Search *search);
void search_free(Search *search);

/* ---- strategy.c ---- */

/* Looks near a candidate that lacks the symptom for one that has it. */
bool search_regain(Search *search);
/* Goes on until nothing smaller turns up, or it is stopped. The result is Search.confirmed. */
void search_shrink(Search *search);

#endif
