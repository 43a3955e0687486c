#include "alloc/alloc.h"
#include "base/memory.h"
#include "check/check.h"
#include "mir/print/print.h"
#include "mir/read/highlight.h"
#include "tests/fuzz/fuzz.h"

enum {
    MOST_FUNCTIONS = 4
};

static void show(const Function *fn)
{
    static Highlighter *highlighters[INPUT_ASSEMBLY + 1];
    InputKind kind = function_input_kind(fn);
    if (!highlighters[kind])
        highlighters[kind] = highlighter_new(kind);
    Text text = {0};
    HighlightSpans spans = {0};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            text_clear(&text);
            print_instr(&text, fn, instr, 0);
        }
        highlight_line(highlighters[kind], text_string(&text), text.count, &spans);
    }
    if (kind == INPUT_MIR)
        print_function(&text, fn);
    vec_free(spans);
    text_free(&text);
}

static void check(const CheckRequest *request)
{
    Findings *findings = check_function(request);
    Text text = {0};
    FOR_EACH (finding, findings->list)
        finding_describe(&text, request->after, finding);
    text_free(&text);
    findings_free(findings);
}

static void exercise(const Module *module, uint32_t index, const PrologueRule *rule, Diag *diag)
{
    Function *before = module_load(module, index, diag);
    if (!before)
        return;
    show(before);
    check(&(CheckRequest){.after = before, .rule = rule});

    Function *fn = module_load(module, index, diag);
    uint32_t errors = diag->error_count;
    Trace *trace = allocate(fn, &(AllocOptions){.rule = rule}, diag);
    if (diag->error_count == errors) {
        show(fn);
        check(&(CheckRequest){.after = fn, .before = before, .trace = trace, .rule = rule});
    }
    trace_seek(trace, 0);
    trace_free(trace);
    function_free(fn);
    function_free(before);
}

int fuzz_module(InputKind kind, const uint8_t *data, size_t size)
{
    static Arena arena;
    static const PrologueRule *rule;
    Diag diag = {0};
    if (!rule)
        rule = prologue_rule_load(&arena, NULL, &diag);
    LoadOptions options = {0};
    Module *module = module_from_text("input", (const char *)data, size, &options, &diag);
    bool wanted = !module || module_kind(module) == kind;
    uint32_t count = module && wanted ? module_function_count(module) : 0;
    for (uint32_t i = 0; i < MIN(count, MOST_FUNCTIONS); i++)
        exercise(module, i, rule, &diag);
    module_free(module);
    fuzz_finish(&diag);
    return wanted ? 0 : -1;
}

Source fuzz_source(Arena *arena, const uint8_t *data, size_t size)
{
    return (Source){"input", arena_string(arena, (const char *)data, size), size};
}

void fuzz_finish(Diag *diag)
{
    Text text = {0};
    FOR_EACH (diagnostic, diag->list)
        diagnostic_format(&text, diagnostic);
    text_free(&text);
    diag_free(diag);
}
