#include "tests/alloc/watch.h"

#include "analysis/analyse.h"
#include "base/memory.h"
#include "mir/read/module.h"
#include "tests/check/random_kernel.h"

#include <stddef.h>

static void relay_step(void *recorder)
{
    Allocator *a = (Allocator *)((char *)recorder - offsetof(Allocator, recorder));
    const Watcher *watcher = a->options->context;
    watcher->after_step(watcher->context, a);
}

static void watch_function(const Watcher *watcher, Function *fn, Coverage *met)
{
    Diag diag = {0};
    AllocOptions options = {.rule = prologue_rule_load(test_arena(), NULL, &diag),
                            .context = (void *)watcher};
    function_analyse(fn);
    fn->after_step = relay_step;
    if (watcher->before)
        watcher->before(watcher->context, fn);
    Trace *trace = allocate(fn, &options, &diag);
    if (watcher->after)
        watcher->after(watcher->context, trace);
    FOR_EACH (step, trace->steps)
        met->variants[step->kind] |= 1U << step->variant;
    trace_free(trace);
    diag_free(&diag);
}

/* Some of LLVM's tests are meant to be refused. They add nothing to `met`. */
static void watch_text(const Watcher *watcher, const char *text, unsigned stress, Coverage *met)
{
    Diag diag = {0};
    LoadOptions options = {.cpu = strstr(text, "gfx") ? NULL : "gfx900", .budget.stress = stress};
    Module *module = module_from_text("input", text, strlen(text), &options, &diag);
    for (uint32_t i = 0; module && i < module_function_count(module); i++) {
        Function *fn = module_load(module, i, &diag);
        if (fn)
            watch_function(watcher, fn, met);
        function_free(fn);
    }
    module_free(module);
    diag_free(&diag);
}

void watch_files(const Watcher *watcher, const char *pattern, unsigned stress, Coverage *met)
{
    Paths paths = files_matching(pattern);
    FOR_EACH (path, paths) {
        test_context("%s with --stress-regalloc=%u", *path, stress);
        watch_text(watcher, read_file(*path), stress, met);
    }
}

static void check_coverage(const Coverage *met)
{
    static const unsigned last_variant[STEP_KIND_COUNT] = {
        [STEP_SPLIT] = SPLIT_INSTRUCTION,
        [STEP_RECOLOUR] = RECOLOUR_MFMA,
        [STEP_PASS] = PASS_UNSPILL,
    };
    /* Only a log of the fast allocator has the kinds after this one. */
    for (StepKind kind = 0; kind <= STEP_PASS; kind++) {
        test_context("the variants of %s steps that the inputs reach", step_kind_name(kind));
        CHECK_INT(met->variants[kind], (2U << last_variant[kind]) - 1);
    }
}

void watch_our_inputs(const Watcher *watcher)
{
    enum {
        KERNELS = 6,
        TIGHT = 12
    };
    static const char *const patterns[] = {"samples/*.mir", "tests/alloc/replays/*.mir",
                                           "tests/cli/data/*.mir", "tests/passes/data/*.mir"};
    Coverage met = {0};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        watch_files(watcher, patterns[i], 0, &met);
    watch_files(watcher, "samples/*.mir", TIGHT, &met);
    for (unsigned seed = 0; seed < KERNELS; seed++) {
        test_context("random kernel %u", seed);
        watch_text(watcher, random_kernel(seed), 0, &met);
    }
    check_coverage(&met);
}
