/* One pass over the log, which looks at little more than the first letter of each line. */
#include "log/index.h"

#include <ctype.h>

typedef struct {
    Log *log;
    Run *run;    /* the open one, or NULL */
    Lines *part; /* of that run, which the line in hand belongs to */
    Lines line;
    Lines intervals, dump, dump_name; /* the last that were printed */
    bool in_dump;
    bool saw_coalescer;
    Lines orders[BANK_COUNT];
} Finder;

static Lines here(const Finder *finder)
{
    return (Lines){finder->line.start, finder->line.start, finder->line.line};
}

static void begin_part(Finder *finder, Lines *part)
{
    if (finder->part)
        finder->part->end = finder->line.start;
    finder->part = part;
    if (part)
        *part = here(finder);
}

static void close_run(Finder *finder)
{
    begin_part(finder, NULL);
    finder->run = NULL;
}

static void open_run(Finder *finder, Run run)
{
    close_run(finder);
    run.opening = finder->line;
    run.follows_dump = finder->dump.start != NULL;
    run.follows_coalescer = finder->saw_coalescer;
    memcpy(run.orders, finder->orders, sizeof run.orders);
    finder->saw_coalescer = false;
    finder->log->unallocated = (Lines){0};
    vec_push(finder->log->runs, run);
    finder->run = &vec_last(finder->log->runs);
    begin_part(finder, &finder->run->decisions);
}

static bool is_deciding(const Finder *finder)
{
    return finder->run && finder->part == &finder->run->decisions;
}

static bool is_rewriting(const Finder *finder)
{
    return finder->run && finder->part == &finder->run->rewriter;
}

/* The rewriter and the fast allocator have no last line, so the next pass ends them. */
static void meet_other_pass(Finder *finder)
{
    if (is_rewriting(finder) || (is_deciding(finder) && finder->run->fast))
        begin_part(finder, &finder->run->aftermath);
}

static void meet_name(Finder *finder, Lines name)
{
    Run *run = finder->run;
    if (run && lines_are_empty(run->name))
        run->name = name;
    else if (run && !lines_equal(run->name, name))
        close_run(finder);
    finder->log->unallocated = finder->run ? (Lines){0} : name;
    if (finder->run && run->fast && !lines_equal(finder->dump_name, name))
        run->dump = (Lines){0};
}

static void meet_banner(Finder *finder, Lines title)
{
    if (scan(&title, "Function:")) {
        meet_name(finder, line_trimmed(title));
    } else if (scan(&title, "GREEDY REGISTER ALLOC") || scan(&title, "BASIC REGISTER ALLOC")) {
        open_run(finder, (Run){.has_banner = true});
    } else if (scan(&title, "FAST REGISTER ALLOC")) {
        open_run(finder, (Run){.has_banner = true, .fast = true, .dump = finder->dump});
    } else if (scan(&title, "REWRITE VIRTUAL REGISTERS")) {
        if (!is_deciding(finder) || finder->run->fast)
            open_run(finder, (Run){0});
        begin_part(finder, &finder->run->rewriter);
    } else if (scan(&title, "REGISTER COALESCER")) {
        close_run(finder);
        finder->saw_coalescer = true;
    } else if (!scan(&title, "REGISTER MAP")) {
        if (scan(&title, "INTERVALS"))
            finder->intervals = here(finder);
        meet_other_pass(finder);
    }
}

static void begin_dump(Finder *finder, Lines name)
{
    const char *colon = memrchr(name.start, ':', (size_t)lines_length(name));
    name.end = colon ? colon : name.end;
    finder->dump_name = line_trimmed(name);
    finder->dump = here(finder);
    finder->in_dump = true;
    meet_other_pass(finder);
    meet_name(finder, finder->dump_name);
}

/* Only the allocator's own dump has its intervals just above it. */
static void take_dump(Finder *finder)
{
    Run *run = finder->run;
    if (finder->intervals.start && finder->intervals.start >= finder->dump.start)
        return;
    run->intervals = finder->intervals;
    run->intervals.end = run->intervals.start ? finder->dump.start : NULL;
    run->dump = finder->dump;
    run->decisions = here(finder);
}

static void end_dump(Finder *finder)
{
    if (!finder->in_dump)
        return;
    finder->in_dump = false;
    finder->dump.end = finder->line.start;
    const Run *run = finder->run;
    if (is_deciding(finder) && !run->dump.start && !run_has_work(run) &&
        finder->intervals.start > run->opening.start)
        take_dump(finder);
}

/* A log that was cut at its head may begin anywhere in a run. */
static void meet_decision(Finder *finder)
{
    if (is_deciding(finder) || finder->log->runs.count)
        return;
    open_run(finder, (Run){.name = finder->dump_name});
    if (!lines_are_empty(finder->dump))
        take_dump(finder);
}

static void meet_class(Finder *finder, Lines words)
{
    const RegClass *rc = is_deciding(finder) ? scan_class(&words) : NULL;
    if (rc)
        *(class_is_scalar(rc) ? &finder->run->takes_scalars : &finder->run->takes_vectors) = true;
}

static void meet_order(Finder *finder, Lines words)
{
    static const char *const classes[BANK_COUNT] = {"SGPR_32)", "VGPR_32)", "AGPR_32)"};
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (line_starts(words, classes[bank]))
            finder->orders[bank] = finder->line;
}

static void meet_result(Finder *finder, Lines instr)
{
    while (finder->run && !finder->run->leaves_virtuals && scan_past(&instr, " %"))
        finder->run->leaves_virtuals = isdigit((unsigned char)*instr.start);
}

static void meet_line(Finder *finder, Lines at)
{
    switch (*at.start) {
    case '*':
        if (scan(&at, "********** "))
            meet_banner(finder, at);
        break;
    case '#':
        if (scan(&at, "# Machine code for function"))
            begin_dump(finder, at);
        else if (scan(&at, "# End machine code"))
            end_dump(finder);
        break;
    case 'E':
    case 'N':
        if (scan(&at, "Enqueuing %") || scan(&at, "Not enqueueing %"))
            meet_decision(finder);
        break;
    case 's':
        if (scan(&at, "selectOrSplit ")) {
            meet_decision(finder);
            meet_class(finder, at);
        }
        break;
    case 'S':
        if (scan(&at, "Search register for") && scan_past(&at, " in class "))
            meet_class(finder, at);
        else if (scan(&at, "Stack dump:") && !finder->run)
            finder->log->stray_crash = finder->line;
        break;
    case 'A':
        if (scan(&at, "AllocationOrder("))
            meet_order(finder, at);
        break;
    case 'C':
        if (scan(&at, "Computing live-in reg-units"))
            meet_other_pass(finder);
        break;
    case '>':
    case '<':
        if (scan(&at, "<<") || (is_rewriting(finder) && scan(&at, ">")))
            meet_result(finder, at);
        break;
    default:
        break;
    }
}

void runs_find(Log *log)
{
    Finder finder = {.log = log};
    Lines rest = source_lines(&log->source);
    while (lines_take(&rest, &finder.line))
        meet_line(&finder, finder.line);
    finder.line = rest;
    close_run(&finder);
}
