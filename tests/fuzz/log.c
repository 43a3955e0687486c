#include "base/memory.h"
#include "mir/print/print.h"
#include "mir/read/input.h"
#include "replay/allocation.h"
#include "tests/fuzz/fuzz.h"
#include "trace/explain.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum {
    MOST_CHANGES = 6,
    LONGEST_LINE = 400
};

static Lines pick_line(const uint8_t *data, size_t size, unsigned *seed)
{
    const char *text = (const char *)data;
    const char *newline = memrchr(text, '\n', (size_t)rand_r(seed) % size);
    Lines rest = {newline ? newline + 1 : text, text + size, 0};
    Lines line = rest;
    lines_take(&rest, &line);
    return line;
}

/* A log is long, and most changes to its bytes at large only make it unreadable. So one line at a
 * time is changed a little, emptied, or replaced by another. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    for (int left = 1 + rand_r(&seed) % MOST_CHANGES; size && left; left--) {
        int way = rand_r(&seed) % 4;
        Lines line = pick_line(data, size, &seed);
        Lines model = way ? line : pick_line(data, size, &seed);
        uint8_t fresh[LONGEST_LINE];
        size_t length = way == 1 ? 0 : MIN((size_t)(model.end - model.start), sizeof fresh);
        memcpy(fresh, model.start, length);
        if (way > 1 && length)
            length = LLVMFuzzerMutate(fresh, length, sizeof fresh);
        size_t start = (size_t)(line.start - (const char *)data);
        size_t tail = size - (size_t)(line.end - (const char *)data);
        if (start + length + tail > most)
            continue;
        memmove(data + start + length, line.end, tail);
        memcpy(data + start, fresh, length);
        size = start + length + tail;
    }
    return size;
}

static void walk(const Allocation *allocation)
{
    Trace *trace = allocation->trace;
    Text text = {0};
    FOR_EACH (finding, allocation->findings->list)
        finding_describe(&text, allocation->fn, finding);
    FOR_EACH (vreg, allocation->fn->vregs)
        if (!(*vreg)->parent && (*vreg)->fate >= FATE_SPLIT)
            explain_register(&text, trace, (*vreg)->reg);
    FOR_BLOCKS (block, allocation->fn)
        FOR_INSTRS (instr, block)
            print_instr(&text, allocation->fn, instr, 0);
    for (StepId step = trace->steps.count; step-- > 0;) {
        trace_seek(trace, step);
        text_clear(&text);
        explain_title(&text, trace, step);
        explain_step(&text, trace);
        explain_step_as(&text, trace, step, TELL_PLAINLY, NULL);
    }
    text_free(&text);
}

/* Other kinds of text would run a compiler. */
static bool is_log(const Source *source, Diag *diag)
{
    Text text = {0};
    InputKind kind = INPUT_MIR;
    text_add_bytes(&text, source->text, source->size);
    bool known = input_prepare(source->name, &text, &kind, diag);
    text_free(&text);
    return known && kind == INPUT_LOG;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diag diag = {0};
    Source source = {"input", (const char *)data, size};
    bool wanted = size && is_log(&source, &diag);
    Build *build =
        wanted ? build_open_chosen(ways_of_text(&source, &(CompileOptions){0}, &diag), 0, &diag)
               : NULL;
    for (uint32_t i = 0; build && i < module_function_count(build->module); i++) {
        Setup setup = setup_for_function(setup_for_build((Setup){0}, build), i);
        Allocation *allocation = allocation_load(&setup, &diag);
        if (allocation && allocation_run(allocation, CHECK_CODE, NULL, &diag))
            walk(allocation);
        allocation_free(allocation);
    }
    build_free(build);
    fuzz_finish(&diag);
    return wanted ? 0 : -1;
}
