#include "mir/read/module.h"

#include "base/memory.h"
#include "mir/read/assembly/assembly.h"
#include "mir/read/dump.h"
#include "mir/read/input.h"
#include "mir/read/reader.h"

void module_free(Module *module)
{
    if (!module)
        return;
    free((void *)module->source.text);
    map_free(&module->metadata);
    names_free(&module->by_name);
    arena_free(&module->arena);
    free(module);
}

FunctionEntry *module_add_text(Module *module, const char *name, size_t length, FunctionText text)
{
    uint32_t index = names_find(&module->by_name, name_of_text(name, length));
    if (index == NAME_ABSENT) {
        index = module->functions.count;
        name = arena_string(&module->arena, name, length);
        names_set(&module->by_name, name_of_text(name, length), index);
        vec_push_in(&module->arena, module->functions, (FunctionEntry){.name = name});
    }
    FunctionEntry *entry = &module->functions.items[index];
    vec_push_in(&module->arena, entry->texts, text);
    module->last_start = text.lines.start;
    return entry;
}

static bool index_functions(Module *module, Diag *diag)
{
    switch (module->kind) {
    case INPUT_DUMP:
        return index_dump(module, diag);
    case INPUT_ASSEMBLY:
        return index_assembly(module, diag);
    case INPUT_REMARKS:
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &module->source},
                    "these remarks have no code; 'regscope spills' explains them");
        return false;
    default:
        return index_mir(module, diag);
    }
}

Module *module_new(const char *name, Text text, InputKind kind, const LoadOptions *options,
                   Diag *diag)
{
    Module *module = NEW(Module);
    Arena *arena = &module->arena;
    if (!text.count || vec_last(text) != '\n')
        text_add(&text, "\n");
    module->is_from_log = kind == INPUT_LOG;
    module->kind = module->is_from_log ? INPUT_DUMP : kind;
    module->source = (Source){arena_text(arena, name), text.items, text.count};
    module->given = *options;
    module->given.triple = arena_text(arena, options->triple);
    module->given.cpu = arena_text(arena, options->cpu);
    module->given.features = arena_text(arena, options->features);
    module->options = module->given;
    if (options->cpu_is_implied)
        module->given.cpu = NULL;
    if (index_functions(module, diag)) {
        if (module->functions.count)
            return module;
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &module->source},
                    "the file has no machine functions");
    }
    module_free(module);
    return NULL;
}

static Module *open_bytes(const char *name, Text bytes, const LoadOptions *options, Diag *diag)
{
    InputKind kind = INPUT_MIR;
    bool good = input_prepare(name, &bytes, &kind, diag);
    if (good && kind != INPUT_IR && kind != INPUT_LOG)
        return module_new(name, bytes, kind, options, diag);
    if (good)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = name}},
                    kind == INPUT_LOG ? "this is a debug log, which has to be imported"
                                      : "this is LLVM IR, which has to be compiled first");
    text_free(&bytes);
    return NULL;
}

Module *module_open(const char *path, const LoadOptions *options, Diag *diag)
{
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    Text bytes = {0};
    if (input_read(path, name, &bytes, diag))
        return open_bytes(name, bytes, options, diag);
    text_free(&bytes);
    return NULL;
}

Module *module_from_text(const char *name, const char *text, size_t size,
                         const LoadOptions *options, Diag *diag)
{
    Text bytes = {0};
    text_add_bytes(&bytes, text, size);
    return open_bytes(name, bytes, options, diag);
}

InputKind module_kind(const Module *module)
{
    return module->is_from_log ? INPUT_LOG : module->kind;
}

const Source *module_source(const Module *module)
{
    return &module->source;
}

const LoadOptions *module_options(const Module *module)
{
    return &module->options;
}

uint32_t module_function_count(const Module *module)
{
    return module->functions.count;
}

const char *module_function_name(const Module *module, uint32_t index)
{
    return module->functions.items[index].name;
}

int32_t module_find_function(const Module *module, const char *name)
{
    name += name[0] == '@';
    uint32_t index = names_find(&module->by_name, name_of_text(name, strlen(name)));
    return index == NAME_ABSENT ? -1 : (int32_t)index;
}

const char *module_source_name(const Module *module, uint32_t index)
{
    return module->functions.items[index].source_name;
}

int32_t module_pick_function(const Module *module, const char *name)
{
    int32_t found = module_find_function(module, name);
    if (found >= 0)
        return found;
    name += name[0] == '@';
    size_t length = strlen(name);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const char *own = module_source_name(module, i);
        if (!own || strncmp(own, name, length) != 0 || (own[length] && own[length] != '<'))
            continue;
        if (found >= 0)
            return -1;
        found = (int32_t)i;
    }
    return found;
}

bool module_is_unused_copy(const Module *module, uint32_t index)
{
    return module->functions.items[index].copy_mentions == 1;
}

uint32_t module_snapshot_count(const Module *module, uint32_t index)
{
    return module->functions.items[index].texts.count;
}

const Snapshot *module_snapshot(const Module *module, uint32_t index, uint32_t snapshot)
{
    return &module->functions.items[index].texts.items[snapshot].snapshot;
}

static bool read_function(Reader *reader, const FunctionEntry *entry)
{
    InputKind kind = reader->module->kind;
    reader->code_only = entry->bare || kind == INPUT_DUMP || kind == INPUT_ASSEMBLY;
    reader->seen_amdgpu = reader->module->names_triple;
    reader->source->cut = entry->bare && kind == INPUT_ASSEMBLY;
    if (entry->problem)
        return reader_fail(reader, AT(NULL), "%s", entry->problem);
    if (kind == INPUT_ASSEMBLY)
        return read_assembly(reader, reader->text);
    if (kind == INPUT_DUMP)
        return read_dump(reader, reader->text);
    return entry->bare ? read_body(reader, reader->text) : read_document(reader, reader->text);
}

Function *module_load_snapshot(const Module *module, uint32_t index, uint32_t snapshot, Diag *diag)
{
    const FunctionEntry *entry = &module->functions.items[index];
    const FunctionText *text = &entry->texts.items[snapshot];
    Function *fn = function_new(entry->name, strlen(entry->name));
    FunctionSource *source = ARENA_NEW(&fn->arena, FunctionSource);
    *source = (FunctionSource){.module = module, .document = {.kind = NODE_MAP, .text = ""}};
    source->start = text->lines.start;
    fn->source = source;
    fn->where = (Location){&module->source, text->snapshot.line, 0};
    fn->attributes = entry->attributes;

    Reader reader = {
        .module = module, .fn = fn, .source = source, .text = text->lines, .diag = diag};
    bool good = target_apply(module, fn, diag) && read_function(&reader, entry);
    if (good)
        fn->budget = budget_compute(&fn->subtarget, &fn->attributes, &module->options.budget);
    good = good && reader_finish(&reader);
    reader_free(&reader);
    if (good)
        return fn;
    if (module->kind == INPUT_DUMP && !module->is_from_log &&
        text->lines.end == source_lines(&module->source).end)
        diag_report(diag, SEVERITY_NOTE, (Location){.source = &module->source},
                    "the file is cut short: its last dump lacks the line `# End machine code`");
    function_free(fn);
    return NULL;
}

Function *module_load(const Module *module, uint32_t index, Diag *diag)
{
    return module_load_snapshot(module, index, module_snapshot_count(module, index) - 1, diag);
}

InputKind function_input_kind(const Function *fn)
{
    return fn->source ? fn->source->module->kind : INPUT_MIR;
}

const char *function_text_if_last(const Function *fn)
{
    const FunctionSource *source = fn->source;
    bool is_last = source && source->module->last_start == source->start;
    return is_last && !source->module->is_from_log ? source->start : NULL;
}

bool function_cpu_is_guessed(const Function *fn)
{
    const Module *module = fn->source ? fn->source->module : NULL;
    if (!module || attribute_value(&fn->attributes, "target-cpu"))
        return false;
    return module->options.cpu_is_guessed ||
           (!module->options.cpu && (module->kind == INPUT_DUMP || module->kind == INPUT_ASSEMBLY));
}

bool function_is_cut(const Function *fn)
{
    return fn->source && fn->source->cut;
}
