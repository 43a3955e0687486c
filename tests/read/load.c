#include "tests/read/load.h"

static VEC(Function *) functions;
static VEC(Module *) modules;

__attribute__((destructor)) static void release(void)
{
    FOR_EACH (fn, functions)
        function_free(*fn);
    FOR_EACH (module, modules)
        module_free(*module);
    vec_free(functions);
    vec_free(modules);
}

static const char *keep(Text *text)
{
    const char *copy = test_format("%s", text_string(text));
    text_free(text);
    return copy;
}

static const char *messages_of(Diag *diag)
{
    Text text = {0};
    FOR_EACH (diagnostic, diag->list)
        diagnostic_format(&text, diagnostic);
    diag_free(diag);
    return keep(&text);
}

Loaded load_with(const char *text, const LoadOptions *options)
{
    Diag diag = {0};
    Loaded loaded = {.module = module_from_text("input", text, strlen(text), options, &diag)};
    loaded.fn = loaded.module ? module_load(loaded.module, 0, &diag) : NULL;
    loaded.messages = messages_of(&diag);
    vec_push(modules, loaded.module);
    vec_push(functions, loaded.fn);
    return loaded;
}

Loaded load_text(const char *text)
{
    return load_with(text, &(LoadOptions){.cpu = strstr(text, "gfx") ? NULL : "gfx900"});
}

Function *load_good(const char *text)
{
    Loaded loaded = load_text(text);
    if (!loaded.fn)
        FAIL("it does not load:\n%s", loaded.messages);
    return loaded.fn;
}

Function *load_snapshot(const Module *module, uint32_t index, uint32_t snapshot)
{
    Diag diag = {0};
    Function *fn = module_load_snapshot(module, index, snapshot, &diag);
    const char *messages = messages_of(&diag);
    if (!fn)
        FAIL("it does not load:\n%s", messages);
    vec_push(functions, fn);
    return fn;
}

const char *load_bad(const char *text)
{
    Loaded loaded = load_text(text);
    if (loaded.fn)
        FAIL("it loads:\n%s", text);
    return loaded.messages;
}

const Instr *nth_instr(const Function *fn, unsigned position)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (!position--)
                return instr;
    FAIL("there are too few instructions");
}

const char *instr_text(const Function *fn, const Instr *instr, PrintStyle style)
{
    Text text = {0};
    print_instr(&text, fn, instr, style);
    return keep(&text);
}

const char *file_text(const Function *fn)
{
    Text text = {0};
    print_function(&text, fn);
    return keep(&text);
}

const char *edges_text(const Function *fn)
{
    Text text = {0};
    FOR_BLOCKS (block, fn) {
        text_format(&text, "%s%u:", block->index ? " " : "", block->label);
        FOR_EACH (edge, block->successors)
            text_format(&text, "%s%u", edge == block->successors.items ? "" : ",", edge->to->label);
    }
    return keep(&text);
}
