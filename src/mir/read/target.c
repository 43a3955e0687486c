/* Which processor a function is for. In falling order of weight: its own attributes, the command
 * line, the file's first RUN line, the file's triple, and the default. */
#include "mir/read/target.h"

#include "mir/read/contents.h"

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
    const char *architecture = run_option(arena, run, "-march");
    if (architecture && !options->triple)
        options->triple = architecture;
}

/* `9.0a` is gfx90a, and `9.4` and `11` are families, which have generic processors from GFX9. */
static const char *cpu_of_version(Arena *arena, const char *version)
{
    int major = (int)strcspn(version, ".-");
    const char *minor = version + major + (version[major] == '.');
    int digits = (int)strcspn(minor, "-");
    if (digits >= 2)
        return arena_format(arena, "gfx%.*s%.2s", major, version, minor);
    const char *family = arena_format(arena, "gfx%.*s%s%.*s-generic", major, version,
                                      digits ? "-" : "", digits, minor);
    const char *member = subtarget_relative(family);
    return member && major == 1 && *version < '9' ? member : family;
}

/* LLVM 23 may put the processor in the triple, as in `amdgpu9.0a-amd-amdhsa`. */
static void split_triple(Arena *arena, LoadOptions *options)
{
    if (strncmp(options->triple, "amdgpu", strlen("amdgpu")) != 0)
        return;
    const char *version = options->triple + strlen("amdgpu");
    size_t length = strcspn(version, "-");
    if (!options->cpu && length)
        options->cpu = cpu_of_version(arena, version);
    options->triple = arena_format(arena, "amdgcn%s", version + length);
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
    if (module->kind == INPUT_IR) /* what llc compiles for when it is told nothing */
        return strstr(module->options.triple, "amdhsa") ? "generic-hsa" : "generic";
    return module->likely_cpu ? module->likely_cpu : DEFAULT_CPU;
}

/* One note for the file, however many functions it concerns. */
static void note_cpu(const Module *module, Diag *diag)
{
    Location where = {.source = &module->source};
    const char *asked = module->given.cpu;
    FOR_EACH (entry, module->functions) {
        const char *own = own_cpu(&entry->attributes);
        if (!own && !module->options.cpu && module->kind != INPUT_IR) {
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

static void note_relative(const Module *module, Diag *diag)
{
    FOR_EACH (entry, module->functions) {
        const char *cpu = own_cpu(&entry->attributes);
        cpu = cpu ? cpu : target_cpu(module);
        const char *relative = subtarget_relative(cpu);
        if (relative && strcmp(relative, cpu) != 0) {
            diag_report(diag, SEVERITY_NOTE, (Location){.source = &module->source},
                        "LLVM 22 has no %s, so the code is read as for its nearest relative, %s",
                        cpu, relative);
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

bool code_is_wave64(Lines code)
{
    static const char *const signs[] = {"_saveexec_b64", "_b64 exec,", "_SAVEEXEC_B64",
                                        "$exec = S_", NULL};
    return mentions_any(code, signs);
}

bool code_is_wave32(Lines code)
{
    static const char *const signs[] = {"_saveexec_b32", "_b32 exec_lo,", "_SAVEEXEC_B32",
                                        "$exec_lo = S_", NULL};
    return mentions_any(code, signs);
}

void target_observe(Module *module, Lines code)
{
    static const char *const agprs[] = {"v_accvgpr_", "$agpr", ":agpr_", ":areg_", NULL};
    module->has_wave64_code = code_is_wave64(code);
    if (!module->has_wave64_code && code_is_wave32(code))
        module->likely_cpu = "gfx1030";
    else if (mentions_any(code, agprs))
        module->likely_cpu = "gfx90a";
}

/* `triple` is the file's own, or NULL. `given` says which of the options are the user's. */
static bool check_target(const LoadOptions *options, const LoadOptions *given, const char *triple,
                         Location where, Diag *diag)
{
    const char *foreign = strncmp(options->triple, "amdgcn", 6) != 0 ? options->triple : NULL;
    if (triple && *triple && strncmp(triple, "amdg", 4) != 0 && !given->triple)
        foreign = triple;
    if (foreign) {
        diag_report(diag, SEVERITY_ERROR, where,
                    "this is code for the target '%s'; regscope only reads AMDGPU (amdgcn)",
                    foreign);
        return false;
    }
    Subtarget probe;
    return !options->cpu || subtarget_init(&probe, options->triple, options->cpu, NULL) ||
           refuse_cpu(given->cpu && !given->cpu_is_implied ? (Location){0} : where, options->cpu,
                      diag);
}

bool target_choose(Module *module, const char *triple, Diag *diag)
{
    LoadOptions *options = &module->options;
    if (!options->ignores_run_lines)
        complete_from_run_line(module, &module->source);
    module->names_triple = options->triple || (triple && *triple);
    if (!options->triple)
        options->triple = triple && *triple ? triple : DEFAULT_TRIPLE;
    split_triple(&module->arena, options);
    if (!check_target(options, &module->given, triple, (Location){.source = &module->source}, diag))
        return false;
    note_cpu(module, diag);
    note_relative(module, diag);
    return true;
}

/* The processor that every "target-cpu" of the text names; or NULL. */
static const char *only_cpu(Arena *arena, Lines rest)
{
    static const char key[] = "\"target-cpu\"=\"";
    const char *cpu = NULL;
    for (const char *found; (found = lines_find(rest, key));) {
        rest.start = found + strlen(key);
        const char *own = arena_string(arena, rest.start, strcspn(rest.start, "\"\n"));
        if (cpu && strcmp(cpu, own) != 0)
            return NULL;
        cpu = own;
    }
    Subtarget probe;
    return cpu && subtarget_init(&probe, DEFAULT_TRIPLE, cpu, NULL) ? cpu : NULL;
}

bool target_for_compiler(Arena *arena, const Source *text, TargetDefaults defaults,
                         LoadOptions *options, Diag *diag)
{
    Lines all = source_lines(text);
    Location where = {.source = text};
    bool bitcode = memchr(text->text, '\0', text->size) != NULL;
    /* Bitcode has its triple in plain bytes only in its symbol table. */
    if (bitcode && !options->triple && !lines_find(all, "amdg")) {
        diag_report(
            diag, SEVERITY_ERROR, where,
            "this bitcode does not name an AMDGPU target; if it is for one, give --mtriple=%s",
            DEFAULT_TRIPLE);
        return false;
    }
    const LoadOptions given = *options;
    const char *own = bitcode ? NULL : ir_triple(arena, all);
    if (!options->triple)
        options->triple = own && *own ? own : DEFAULT_TRIPLE;
    split_triple(arena, options);
    if (!check_target(options, &given, own, where, diag))
        return false;
    if (!given.triple && (bitcode || !defaults.triple))
        options->triple = NULL;
    /* As clang does: llc counts the SGPRs that the hardware takes by -mcpu alone. */
    if (!options->cpu && defaults.cpu && !bitcode)
        options->cpu = only_cpu(arena, all);
    if (!options->cpu && defaults.cpu && (bitcode || !lines_find(all, "\"target-cpu\""))) {
        options->cpu = DEFAULT_CPU;
        diag_report(diag, SEVERITY_NOTE, where,
                    "assuming %s for functions that name no processor; --mcpu chooses another",
                    DEFAULT_CPU);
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
