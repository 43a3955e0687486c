/* Groups the runs into functions, names their rounds, and finds the code that each starts from. */
#include "base/memory.h"
#include "log/listed.h"

enum {
    MOST_RUNS = 3,
    LAST_RELEASE_WITH_TWO_ROUNDS = 19
};

static bool has_name(const Run *run, Lines name)
{
    return !lines_are_empty(name) && lines_equal(run->name, name);
}

static bool is_finished(const Run *run)
{
    return (run->fast || run->rewriter.start) && !run->leaves_virtuals;
}

/* A build compiles a function again for each processor, and for each file that includes it. */
static uint32_t count_runs(const Run *first, const Run *end)
{
    const Run *run = first + 1;
    while (run < end && run - first < MOST_RUNS && has_name(run, first->name) &&
           run->fast == first->fast && !run->follows_coalescer && !run->takes_scalars &&
           !(is_finished(run - 1) && run_has_work(run)))
        run++;
    return (uint32_t)(run - first);
}

static Round round_of(const Run *run, bool first, bool last)
{
    if (run->takes_scalars || (first && !run->takes_vectors && (run->has_banner || !last)))
        return ROUND_SGPR;
    if (!last || run->leaves_virtuals)
        return ROUND_WWM;
    return lines_find(run->decisions, "\nNot enqueueing") ? ROUND_WWM : ROUND_VGPR;
}

/* The number of blocks, or 0 if the listing names one that it lacks or stops inside its last. */
static uint32_t count_blocks(const Run *run, Lines part)
{
    Lister lister = lister_for(run, part);
    Map listed = {0};
    Numbers named = {0};
    bool is_dump = part.start == run->dump.start;
    for (Lines line; lines_take(&part, &line);) {
        ListedKind kind = lister_read(&lister, line);
        if (kind == LISTED_HEADING)
            *map_at(&listed, lister.label) = true;
        for (uint32_t label; kind == LISTED_EDGES && scan_past(&line, "%bb.");)
            if (scan_number(&line, &label))
                vec_push(named, label);
    }
    bool whole = is_dump || !lister.in_block || run->aftermath.start;
    FOR_EACH (label, named)
        whole = whole && map_get(&listed, *label);
    uint32_t count = whole ? listed.count : 0;
    map_free(&listed);
    vec_free(named);
    return count;
}

static bool find_input(LoggedFunction *function)
{
    const Run *run = function->runs;
    const Lines parts[] = {run->fast ? run->decisions : run->dump,
                           run->fast ? run->dump : run->rewriter};
    for (size_t i = 0; i < COUNT_OF(parts) && !function->block_count; i++) {
        function->input = parts[i];
        function->block_count = count_blocks(run, parts[i]);
    }
    if (!run->fast && !run->dump.start)
        function->starts_late |= run_has_work(run) || !run->has_banner;
    function->starts_late |= run->round != ROUND_SGPR;
    return function->block_count > 0;
}

static const char *unique_name(Log *log, Lines spelled, Map *uses)
{
    uint32_t use = ++*map_at_text(uses, spelled.start, (size_t)lines_length(spelled));
    const char *name = arena_string(&log->arena, spelled.start, (size_t)lines_length(spelled));
    while (use > 1 || log_find_function(log, name) >= 0) {
        name = arena_format(&log->arena, "%s#%u", name, use);
        use = 1;
    }
    return name;
}

static void add_function(Log *log, Run *runs, uint32_t count, Map *uses, Diag *diag)
{
    for (uint32_t i = 0; i < count; i++)
        runs[i].round = round_of(&runs[i], i == 0 && (runs->follows_dump || count == MOST_RUNS),
                                 i + 1 == count);
    if (count == 2 && runs->takes_scalars && runs[1].takes_vectors && is_finished(&runs[1]) &&
        !log->release)
        log->release = LAST_RELEASE_WITH_TWO_ROUNDS;
    LoggedFunction function = {.runs = runs, .run_count = count};
    while (function.run_count && !find_input(&function)) {
        function.runs++;
        function.run_count--;
        function.starts_late = true;
    }
    if (!function.run_count) {
        diag_report(diag, SEVERITY_WARNING,
                    (Location){.source = &(Source){.name = log->source.name}},
                    "@%.*s is left out: the log has only a part of its code, from line %u",
                    lines_length(runs->name), runs->name.start, runs->opening.line);
        log->has_left_out = true;
        return;
    }
    function.name = unique_name(log, runs->name, uses);
    vec_push(log->functions, function);
    *map_at_text(&log->by_name, function.name, strlen(function.name)) = log->functions.count;
}

void functions_group(Log *log, Diag *diag)
{
    Map uses = {0};
    bool has_three_rounds = false;
    for (uint32_t first = 0, count; first < log->runs.count; first += count) {
        Run *runs = &log->runs.items[first];
        count = count_runs(runs, log->runs.items + log->runs.count);
        has_three_rounds |= count == MOST_RUNS;
        if (!lines_are_empty(runs->name))
            add_function(log, runs, count, &uses, diag);
    }
    if (!log->release && log->runs.count) {
        Lines selection = vec_last(log->runs).decisions;
        Lines line = {0};
        /* Up to the same release, a selection gives its weight twice. */
        if (selection.start && scan_past(&selection, "\nselectOrSplit ") &&
            lines_take(&selection, &line) && lines_find(line, " w="))
            log->release = LAST_RELEASE_WITH_TWO_ROUNDS;
    }
    log->release = has_three_rounds ? 0 : log->release;
    map_free(&uses);
}
