/* Which processor a function is for. In falling order of weight: its own attributes, the command
 * line, the file's first RUN line, the file's triple, and the default. */
#include "mir/read/contents.h"

static const char default_triple[] = "amdgcn-amd-amdhsa";
static const char default_cpu[] = "gfx900";

/* The first RUN line with its continuations, or an empty range. */
static Lines find_run_line(const Source *source)
{
    Lines rest = source_lines(source);
    for (Lines line; lines_take(&rest, &line);) {
        line = line_trimmed(line);
        bool comment = line_starts(line, "#") || line_starts(line, ";") || line_starts(line, "//");
        if (!comment || !lines_find(line, "RUN:"))
            continue;
        for (Lines more = line; more.end > more.start && more.end[-1] == '\\';)
            if (lines_take(&rest, &more))
                line.end = more.end;
            else
                break;
        return line;
    }
    return (Lines){rest.end, rest.end, 0};
}

/* The value of `-name=value` or `-name value`, or NULL. */
static const char *run_option(Arena *arena, Lines run, const char *name)
{
    for (const char *found; (found = lines_find(run, name)); run.start = found + 1) {
        const char *value = found + strlen(name);
        if (*value != '=' && *value != ' ')
            continue;
        value += strspn(value, "= '\"");
        return arena_string(arena, value, strcspn(value, " \t\n'\"|"));
    }
    return NULL;
}

static void complete_from_run_line(Module *module, const Source *source)
{
    Arena *arena = &module->arena;
    LoadOptions *options = &module->options;
    Lines run = find_run_line(source);
    if (!options->triple)
        options->triple = run_option(arena, run, "-mtriple");
    if (!options->cpu)
        options->cpu = run_option(arena, run, "-mcpu");
    if (!options->features)
        options->features = run_option(arena, run, "-mattr");
    const char *stress = run_option(arena, run, "-stress-regalloc");
    if (stress && !options->budget.stress)
        options->budget.stress = (uint16_t)strtoul(stress, NULL, 10);
    const char *level = lines_find(run, " -O");
    if (level && !options->level && level[3] >= '0' && level[3] <= '3')
        options->level = arena_string(arena, level + 3, 1);
    const char *architecture = run_option(arena, run, "-march");
    if (architecture && !options->triple)
        options->triple = architecture;
}

/* LLVM 23 may put the processor in the triple: `amdgpu9.0a-amd-amdhsa` is gfx90a. */
static void split_triple(Module *module)
{
    LoadOptions *options = &module->options;
    if (strncmp(options->triple, "amdgpu", strlen("amdgpu")) != 0)
        return;
    const char *version = options->triple + strlen("amdgpu");
    int major = (int)strcspn(version, ".-");
    int length = (int)strcspn(version, "-");
    if (!options->cpu && length > major)
        options->cpu = arena_format(&module->arena, "gfx%.*s%.*s", major, version,
                                    length - major - 1, version + major + 1);
    options->triple = arena_format(&module->arena, "amdgcn%s", version + length);
}

static bool refuse_cpu(Location where, const char *cpu, Diag *diag)
{
    Text names = {0};
    for (size_t i = 0; subtarget_cpu_name(i); i++)
        text_format(&names, "%s%s", i ? ", " : "", subtarget_cpu_name(i));
    diag_report(diag, SEVERITY_ERROR, where, "unknown processor '%s'; the choices are %s", cpu,
                text_string(&names));
    text_free(&names);
    return false;
}

static const char *own_cpu(const Attributes *attributes)
{
    const char *cpu = attribute_value(attributes, "target-cpu");
    return cpu && *cpu ? cpu : NULL;
}

/* For functions that do not name their own. */
static const char *target_cpu(const Module *module)
{
    if (module->options.cpu)
        return module->options.cpu;
    return module->likely_cpu ? module->likely_cpu : default_cpu;
}

/* One note for the file, however many functions it concerns. */
static void note_cpu(const Module *module, Diag *diag)
{
    Location where = {.source = &module->source};
    const char *asked = module->given.cpu;
    FOR_EACH (entry, module->functions) {
        const char *own = own_cpu(&entry->attributes);
        if (!own && !module->options.cpu) {
            diag_report(diag, SEVERITY_NOTE, where,
                        "no processor is named, so assuming %s; --mcpu chooses another",
                        target_cpu(module));
            return;
        }
        if (own && asked && strcmp(own, asked) != 0) {
            diag_report(diag, SEVERITY_NOTE, where,
                        "'%s' has \"target-cpu\"=\"%s\", which wins over --mcpu=%s", entry->name,
                        own, asked);
            return;
        }
    }
}

static bool mentions_any(Lines code, const char *const *texts)
{
    for (; *texts; texts++)
        if (lines_find(code, *texts))
            return true;
    return false;
}

void target_observe(Module *module, Lines code)
{
    static const char *const wave64[] = {"_saveexec_b64", "_b64 exec,", "_SAVEEXEC_B64",
                                         "$exec = S_", NULL};
    static const char *const wave32[] = {"_saveexec_b32", "_b32 exec_lo,", "_SAVEEXEC_B32",
                                         "$exec_lo = S_", NULL};
    static const char *const agprs[] = {"v_accvgpr_", "$agpr", ":agpr_", ":areg_", NULL};
    module->has_wave64_code = mentions_any(code, wave64);
    if (!module->has_wave64_code && mentions_any(code, wave32))
        module->likely_cpu = "gfx1030";
    else if (mentions_any(code, agprs))
        module->likely_cpu = "gfx90a";
}

static bool choose(Module *module, const Source *source, const char *triple, Diag *diag)
{
    LoadOptions *options = &module->options;
    Location where = {.source = source};
    complete_from_run_line(module, source);
    module->names_triple = options->triple || (triple && *triple);
    if (!options->triple)
        options->triple = triple && *triple ? triple : default_triple;
    split_triple(module);
    const char *foreign = strncmp(options->triple, "amdgcn", 6) != 0 ? options->triple : NULL;
    if (triple && *triple && strncmp(triple, "amdg", 4) != 0 && !module->given.triple)
        foreign = triple;
    if (foreign) {
        diag_report(diag, SEVERITY_ERROR, where,
                    "this is code for the target '%s'; regscope only reads AMDGPU (amdgcn)",
                    foreign);
        return false;
    }
    Subtarget probe;
    return !options->cpu || subtarget_init(&probe, options->triple, options->cpu, NULL) ||
           refuse_cpu(module->given.cpu ? (Location){0} : where, options->cpu, diag);
}

bool target_choose(Module *module, const char *triple, Diag *diag)
{
    if (!choose(module, &module->source, triple, diag))
        return false;
    note_cpu(module, diag);
    return true;
}

bool target_choose_for_llc(Module *module, Diag *diag)
{
    const Source *ir = &module->compiled;
    Lines all = source_lines(ir);
    bool bitcode = memchr(ir->text, '\0', ir->size) != NULL;
    /* Bitcode has its triple in plain bytes only in its symbol table. */
    if (bitcode && !module->options.triple && !lines_find(all, "amdg")) {
        diag_report(
            diag, SEVERITY_ERROR, (Location){.source = ir},
            "this bitcode does not name an AMDGPU target; if it is for one, give --mtriple=%s",
            default_triple);
        return false;
    }
    if (!bitcode && !choose(module, ir, ir_triple(&module->arena, all), diag))
        return false;
    if (!module->options.cpu && (bitcode || !lines_find(all, "\"target-cpu\""))) {
        module->options.cpu = default_cpu;
        diag_report(diag, SEVERITY_NOTE, (Location){.source = ir},
                    "assuming %s for functions that name no processor; --mcpu chooses another",
                    default_cpu);
    }
    return true;
}

bool target_apply(const Module *module, Function *fn, Diag *diag)
{
    const char *cpu = own_cpu(&fn->attributes) ? own_cpu(&fn->attributes) : target_cpu(module);
    const char *own = attribute_value(&fn->attributes, "target-features");
    const char *features = module->options.features;
    if (!features && module->has_wave64_code && !(own && strstr(own, "wavefrontsize")))
        features = "+wavefrontsize64";
    if (own && *own)
        features = features ? arena_format(&fn->arena, "%s,%s", own, features) : own;
    return subtarget_init(&fn->subtarget, module->options.triple, cpu, features) ||
           refuse_cpu(fn->where, cpu, diag);
}
