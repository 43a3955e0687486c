#include "base/memory.h"
#include "log/listed.h"
#include "mir/read/margins.h"

static void report_emptiness(const Log *log, Diag *diag)
{
    diag_report(diag, SEVERITY_ERROR, (Location){.source = &log->source},
                log->runs.count
                    ? "this part of a debug log has no function's whole code; each round lists "
                      "that at its start, and again in its rewriter"
                    : "this debug log ends before register allocation begins");
}

/* A terminal pads the lines that are copied from it, and a function's name ends its line. */
static void remove_trailing_blanks(Text *text)
{
    char *out = text->items;
    Lines rest = {text->items, text->items + text->count, 1};
    for (Lines line; lines_take(&rest, &line); *out++ = '\n') {
        while (line.end > line.start && (line.end[-1] == ' ' || line.end[-1] == '\t'))
            line.end--;
        memmove(out, line.start, (size_t)lines_length(line));
        out += lines_length(line);
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
}

Log *log_open(const char *name, Text text, Diag *diag)
{
    Log *log = NEW(Log);
    if (!text.count || vec_last(text) != '\n')
        text_add(&text, "\n");
    margins_remove(&text, MARK_OF_LOG);
    remove_trailing_blanks(&text);
    log->source = (Source){arena_text(&log->arena, name), text.items, text.count};
    runs_find(log);
    functions_group(log, diag);
    if (log->stray_crash.start)
        diag_report(diag, SEVERITY_WARNING, (Location){&log->source, log->stray_crash.line, 0},
                    "the compiler crashed here, before it came to allocate that function");
    else if (log->unallocated.start && log->functions.count)
        diag_report(diag, SEVERITY_WARNING, (Location){&log->source, log->unallocated.line, 0},
                    "the log ends before this function is allocated");
    if (log->functions.count)
        return log;
    report_emptiness(log, diag);
    log_free(log);
    return NULL;
}

void log_free(Log *log)
{
    if (!log)
        return;
    free((void *)log->source.text);
    vec_free(log->runs);
    vec_free(log->functions);
    map_free(&log->by_name);
    arena_free(&log->arena);
    free(log);
}

const Source *log_source(const Log *log)
{
    return &log->source;
}

int32_t log_find_function(const Log *log, const char *name)
{
    return (int32_t)map_get_text(&log->by_name, name, strlen(name)) - 1;
}

unsigned log_release(const Log *log)
{
    return log->release;
}

bool log_fits(const Log *log, uint32_t function, const Function *fn)
{
    const LoggedFunction *logged = &log->functions.items[function];
    return logged->block_count == fn->blocks.count && !logged->starts_late;
}

/* ---- The inputs, as a dump in which each line has the number that it has in the log ---- */

typedef struct {
    Text text;
    uint32_t line; /* the next to be written */
} Extract;

static void move_to_line(Extract *extract, uint32_t line)
{
    for (; extract->line < line; extract->line++)
        vec_push(extract->text, '\n');
}

static void extract_input(Extract *extract, const LoggedFunction *function)
{
    Lines rest = function->input;
    Lister lister = lister_for(function->runs, rest);
    Lines line = rest;
    lines_take(&rest, &line);
    move_to_line(extract, line.line);
    text_format(&extract->text, "# Machine code for function %s:", function->name);
    while (lines_take(&rest, &line)) {
        ListedKind kind = lister_read(&lister, line);
        if (kind == LISTED_FOREIGN || kind == LISTED_NOTHING || kind == LISTED_END)
            continue;
        move_to_line(extract, line.line);
        line = kind == LISTED_HEADING ? lister.text : line;
        text_add_bytes(&extract->text, line.start, (size_t)lines_length(line));
    }
    move_to_line(extract, extract->line + 1);
    text_add(&extract->text, "#");
    move_to_line(extract, extract->line + 1);
}

Module *log_inputs(const Log *log, const LoadOptions *options, Diag *diag)
{
    Extract extract = {.line = 1};
    FOR_EACH (function, log->functions)
        extract_input(&extract, function);
    text_add(&extract.text, "\n");
    LoadOptions own = *options;
    own.ignores_run_lines = true;
    own.budget.release = own.budget.release ? own.budget.release : log->release;
    Arena arena = {0};
    if (!own.cpu) {
        Lines code = {extract.text.items, extract.text.items + extract.text.count, 1};
        processor_infer(log, code, &arena, &own, diag);
    }
    Module *module = module_new(log->source.name, extract.text, INPUT_LOG, &own, diag);
    arena_free(&arena);
    return module;
}

/* ---- The budget ---- */

static void widen_by_order(unsigned ends[BANK_COUNT], Lines line)
{
    for (Reg phys = scan_past(&line, "[") ? scan_phys(&line) : REG_NONE; phys;
         phys = scan_phys(&line)) {
        const PhysInfo *info = phys_info(phys);
        if (info->bank != BANK_SPECIAL)
            ends[info->bank] = MAX(ends[info->bank], info->index + phys_word_count(phys));
    }
}

/* An order is printed when it is first needed, and again only if the reserved registers change. So
 * a function that prints none has that of the function before it. */
void log_narrow_budget(const Log *log, uint32_t function, const BudgetRequest *request,
                       Budget *budget)
{
    const LoggedFunction *logged = &log->functions.items[function];
    unsigned own[BANK_COUNT] = {0};
    unsigned earlier[BANK_COUNT] = {0};
    for (const Run *run = logged->runs; run < logged->runs + logged->run_count; run++)
        for (Lines rest = run->decisions, line; lines_take(&rest, &line);)
            if (line_starts(line, "AllocationOrder("))
                widen_by_order(own, line);
    for (int bank = 0; bank < BANK_COUNT; bank++) {
        if (logged->runs->orders[bank].start)
            widen_by_order(earlier, logged->runs->orders[bank]);
        unsigned end = own[bank] ? own[bank] : earlier[bank];
        if (end && !request->given[bank]) {
            budget->registers[bank] = end;
            budget->origin[bank] = "the log's allocation orders";
        }
    }
}
