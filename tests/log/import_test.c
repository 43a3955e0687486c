/* The steps of a log, against the log itself and the code that the same run wrote. */
#include "base/memory.h"
#include "mir/read/input.h"
#include "mir/read/unpack.h"
#include "replay/allocation.h"
#include "tests/log/logs.h"
#include "trace/explain.h"

const char *read_log(const char *path)
{
    Text text = {0};
    Diag diag = {0};
    CHECK(input_read(path, path, &text, &diag) && input_unpack(path, &text, &diag));
    const char *kept = arena_text(test_arena(), text_string(&text));
    text_free(&text);
    diag_free(&diag);
    return kept;
}

const char *before_last(const char *text, const char *mark)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, mark)); at++)
        last = at;
    CHECK(last);
    return arena_string(test_arena(), text, (size_t)(last - text));
}

typedef struct {
    Build *build;
    Allocation *allocation; /* NULL if the text is refused */
    Diag diag;
} Opened;

static Opened open_text(const char *text, unsigned wishes)
{
    Opened opened = {0};
    Ways *ways =
        ways_of_text(&(Source){"log", text, strlen(text)}, &(CompileOptions){0}, &opened.diag);
    opened.build = build_open_chosen(ways, 0, &opened.diag);
    if (!opened.build)
        return opened;
    Setup setup = setup_for_build((Setup){0}, opened.build);
    opened.allocation = allocation_load(&setup, &opened.diag);
    if (opened.allocation)
        CHECK(allocation_run(opened.allocation, wishes, NULL, &opened.diag));
    return opened;
}

static void close_text(Opened *opened)
{
    allocation_free(opened->allocation);
    build_free(opened->build);
    diag_free(&opened->diag);
}

/* Opcodes and explicit physical registers, which a log and MIR spell alike. */
static const char *skeleton(const char *text)
{
    Opened opened = open_text(text, 0);
    Text out = {0};
    FOR_BLOCKS (block, opened.allocation->fn) {
        FOR_INSTRS (instr, block) {
            text_add(&out, instr->opcode->name);
            FOR_OPERANDS (op, instr)
                if (op->reg && !(op->flags & OPERAND_IMPLICIT))
                    text_format(&out, " %s", reg_name(opened.allocation->fn, op->reg).text);
            text_add(&out, "\n");
        }
        text_add(&out, "\n");
    }
    const char *kept = arena_text(test_arena(), text_string(&out));
    text_free(&out);
    close_text(&opened);
    return kept;
}

static const char *log_beside(const char *mir_path)
{
    test_context("%s", mir_path);
    return read_log(test_replace(mir_path, ".mir", ".log"));
}

TEST(a_log_ends_in_the_code_that_its_compiler_wrote)
{
    Paths outputs = files_matching(LOGS "*.mir.xz");
    FOR_EACH (path, outputs)
        CHECK_STRING(skeleton(log_beside(*path)), skeleton(read_log(*path)));
}

/* LLVM 19 lowers whole-wave copies in silence just before that rewriter. */
TEST(the_steps_alone_build_the_code_that_the_last_rewriter_is_given)
{
    Paths outputs = files_matching(LOGS "*.llc2?.mir.xz");
    FOR_EACH (path, outputs) {
        const char *log = log_beside(*path);
        if (strstr(log, REWRITER))
            CHECK_STRING(skeleton(before_last(log, REWRITER)), skeleton(read_log(*path)));
    }
}

static const char *logged_assignments(const char *log)
{
    Text out = {0};
    for (Lines rest = {log, log + strlen(log), 1}, line; lines_take(&rest, &line);) {
        const char *reg = strchr(line.start, '%');
        if (line_starts(line, "assigning "))
            text_format(&out, "assign %.*s %.*s\n", (int)strcspn(reg, " "), reg,
                        (int)strcspn(strchr(reg, '$'), ":"), strchr(reg, '$'));
        else if (line_starts(line, "unassigning "))
            text_format(&out, "unassign %.*s\n", (int)strcspn(reg, " "), reg);
    }
    const char *kept = arena_text(test_arena(), text_string(&out));
    text_free(&out);
    return kept;
}

TEST(a_logs_decisions_keep_its_order_and_its_numbers)
{
    Paths logs = files_matching(LOGS "*.log*");
    FOR_EACH (path, logs) {
        test_context("%s", *path);
        Run run = SHELL("regscope trace --format=decisions %s | grep -E '^(un)?assign '", *path);
        CHECK_STRING(run.out, logged_assignments(read_log(*path)));
        CHECK_LACKS(run.err, "not understood");
        CHECK_LACKS(run.err, "approximate");
    }
}

static void check_operands_are_live(const Function *fn, StepId step)
{
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            FOR_OPERANDS (op, instr) {
                if (!reg_is_virtual(op->reg) || !operand_is_use(op) || !operand_reads(op))
                    continue;
                const Vreg *vreg = function_vreg(fn, op->reg);
                if (!vreg_is_live(vreg) || !range_live_at(&vreg->interval->main, instr_slot(instr)))
                    FAIL("after step %u, %s reads %s outside its interval", step,
                         instr->opcode->name, reg_name(fn, op->reg).text);
            }
        }
    }
}

/* The intervals are the log's and the code is the importer's, so each is a check on the other. */
TEST(the_code_at_each_logged_step_agrees_with_the_logs_intervals)
{
    Paths outputs = files_matching(LOGS "[adg]*[^0].llc*.mir.xz");
    FOR_EACH (path, outputs) {
        Opened opened = open_text(log_beside(*path), 0);
        Trace *trace = opened.allocation->trace;
        CHECK_INT(opened.allocation->imported->step_lines.count, trace->steps.count);
        for (StepId step = trace->steps.count; step-- > 0;) {
            trace_seek(trace, step);
            check_operands_are_live(trace->fn, step);
        }
        close_text(&opened);
    }
}

static bool says_it_is_incomplete(const Opened *opened)
{
    if (!opened->allocation)
        return opened->diag.error_count > 0;
    FOR_EACH (finding, opened->allocation->findings->list)
        if (finding->kind == FINDING_INCOMPLETE)
            return true;
    return false;
}

static void check_cuts(const char *log, const char *from, const char *to)
{
    enum {
        CUTS = 60
    };
    size_t first = (size_t)(strstr(log, from) - log);
    size_t length = strlen(before_last(log, to)) - first;
    for (size_t cut = 1; cut < CUTS; cut++) {
        size_t at = first + length * cut / CUTS;
        test_context("%s, up to byte %zu", from, at);
        Opened opened = open_text(arena_string(test_arena(), log, at), CHECK_CODE);
        CHECK(says_it_is_incomplete(&opened));
        CHECK(!opened.allocation || !opened.allocation->findings->error_count);
        close_text(&opened);
    }
}

TEST(a_log_that_is_cut_short_gets_neither_an_all_clear_nor_an_error)
{
    check_cuts(read_log(PLAIN_LOG), "GREEDY REGISTER", "> S_ENDPGM");
    check_cuts(read_log(LOGS "a_join_remat.llc21.log.xz"), "GREEDY REGISTER", "> S_ENDPGM");
    check_cuts(read_log(FAST_LOG), "FAST REGISTER", "S_ENDPGM");
}

TEST(a_log_that_has_lost_its_head_starts_at_its_first_whole_listing)
{
    const char *log = read_log(LOGS "a_join_remat.llc21.log.xz");
    const char *whole = skeleton(log);
    const char *first = strstr(log, "\nselectOrSplit");
    const char *last = log + strlen(before_last(log, REWRITER));
    for (const char *at = first; at < last; at += (last - first) / 25) {
        test_context("from byte %zu", (size_t)(at - log));
        CHECK_STRING(skeleton(at), whole);
        Opened opened = open_text(at, CHECK_CODE);
        CHECK(says_it_is_incomplete(&opened));
        CHECK_INT(opened.allocation->findings->error_count, 0);
        close_text(&opened);
    }
}

/* Loses a line, repeats one somewhere else, or changes a digit. */
static void damage(Text *text, uint64_t *state)
{
    const char *start = strstr(text->items, "REGISTER ALLOCATION");
    size_t first = start ? (size_t)(start - text->items) : 0;
    size_t at = first + test_random(state) % (text->count - first);
    char *line = text->items + at + strcspn(text->items + at, "\n");
    uint32_t way = test_random(state) % 4;
    if (way == 0 && *line) {
        memset(line + 1, ' ', strcspn(line + 1, "\n"));
    } else if (way == 1 && *line) {
        const char *copy = arena_string(test_arena(), line, strcspn(line + 1, "\n") + 1);
        size_t to = at + test_random(state) % MIN(text->count - at, 2000);
        to += strcspn(text->items + to, "\n");
        const char *tail = arena_text(test_arena(), text->items + to);
        text->count = (uint32_t)to;
        text_format(text, "%s%s", copy, tail);
    } else if ((line = strpbrk(text->items + at, "0123456789"))) {
        *line = (char)('0' + test_random(state) % 10);
    }
}

static void check_slots_are_in_order(const Function *fn)
{
    FOR_BLOCKS (block, fn) {
        Slot last = block->start;
        FOR_BUNDLES (instr, block) {
            CHECK(instr->entry->instr == instr && slot_before(last, instr_slot(instr)));
            last = instr_slot(instr);
        }
        CHECK(slot_before(last, block->end));
    }
}

static void tell_every_step(Trace *trace)
{
    Text text = {0};
    for (StepId step = trace->steps.count; step-- > 0;) {
        trace_seek(trace, step);
        text_clear(&text);
        explain_title(&text, trace, step);
        CHECK(text.count);
        explain_step(&text, trace);
        check_slots_are_in_order(trace->fn);
    }
    text_free(&text);
}

TEST(a_damaged_log_is_refused_or_gives_steps_over_sound_code)
{
    enum {
        TRIES = 40,
        MOST_FAULTS = 12
    };
    const char *const paths[] = {CRASH_LOG, FAST_LOG, LOGS "a_join_remat.llc21.log.xz",
                                 LOGS "e_wwm_reserved.llc21.log.xz"};
    uint32_t imported = 0;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *log = read_log(paths[i]);
        for (uint64_t seed = 0; seed < TRIES; seed++) {
            test_context("%s with seed %d", paths[i], (int)seed);
            uint64_t state = seed;
            Text text = {0};
            text_add(&text, log);
            for (uint64_t fault = 0; fault <= seed % MOST_FAULTS; fault++)
                damage(&text, &state);
            Opened opened = open_text(text.items, CHECK_CODE);
            CHECK(opened.allocation || opened.diag.error_count);
            if (opened.allocation)
                tell_every_step(opened.allocation->trace);
            imported += opened.allocation != NULL;
            close_text(&opened);
            text_free(&text);
        }
    }
    CHECK(imported > TRIES * COUNT_OF(paths) / 2);
}
