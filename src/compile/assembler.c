#include "compile/assembler.h"

#include "base/memory.h"
#include "compile/messages.h"
#include "mir/read/assembly/assembly.h"
#include "mir/read/assembly/expression.h"
#include "mir/read/input.h"
#include "mir/read/target.h"

#include <strings.h>

#define WAVE64 "+wavefrontsize64"

/* ---- What needs it ---- */

/* `v[acc+1]` or `s[4:4+1]`, rather than `v[4:5]`. */
static bool computes_register(Lines code)
{
    for (const char *open; (open = lines_find(code, "[")); code.start = open + 1) {
        bool is_register = open > code.start && strchr("sva", open[-1]);
        if (is_register && open[1 + strspn(open + 1, "0123456789:")] != ']')
            return true;
    }
    return false;
}

/* Whether it names a symbol that only `.set` or `=` gives a value. */
static bool names_symbol(const NameMap *symbols, Lines code)
{
    for (symbol_take(&code); names_text_count(symbols) && code.start < code.end;) {
        Name word = symbol_take(&code);
        if (word.number && names_find(symbols, word) != NAME_ABSENT)
            return true;
        code.start += !word.number;
    }
    return false;
}

/* `[s4,s5]`. An image instruction lists VGPRs in that way too, but those stay apart. */
static bool lists_registers(Lines code)
{
    return lines_find(code, "[s") || (lines_find(code, "[v") && !line_starts(code, "image_"));
}

static Lines without_comment(Lines code)
{
    for (const char *at = code.start; at < code.end; at++)
        if (*at == ';' || *at == '#' || (at[0] == '/' && at[1] == '/') || *at == '<')
            code.end = at;
    return code;
}

/* `1:`, which `1b` and `1f` name. */
static bool is_numbered_label(Lines code)
{
    size_t digits = strspn(code.start, "0123456789");
    return digits && digits < 4 && code.start[digits] == ':' && code.start + digits < code.end;
}

/* Prose beside an excerpt may say `exec = 0` or `v2 = junk`. */
static bool is_register(Name name)
{
    return phys_by_name(name.text, name.number) ||
           (strchr("sva", *name.text) && strspn(name.text + 1, "0123456789") == name.number - 1 &&
            name.number > 1);
}

/* A compiler sets aliases of functions too, but names those only as `alias@rel32@lo`. */
static void note_symbol(NameMap *symbols, Lines code)
{
    bool sets = line_starts(code, ".set") || line_starts(code, ".equ");
    Name first = symbol_take(&code);
    Name name = sets ? symbol_take(&code) : first;
    if (name.number && (sets || (line_starts(line_trimmed(code), "=") && !is_register(name))))
        names_set(symbols, name, 0);
}

static bool starts_expansion(Lines code)
{
    static const char *const directives[] = {".macro", ".rep", ".irp", ".if", ".include"};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (strncasecmp(code.start, directives[i], strlen(directives[i])) == 0)
            return true;
    return false;
}

/* `name :`, or a label before a directive that expands. */
static bool has_unusual_label(Lines code)
{
    Name name = symbol_take(&code);
    Lines colon = line_trimmed(code);
    if (!name.number || !line_starts(colon, ":"))
        return false;
    Lines after = line_trimmed((Lines){colon.start + 1, code.end, 0});
    return after.start < after.end ? starts_expansion(after) : colon.start > code.start;
}

/* The line is no part of a descriptor or of a compiler's inline assembly. */
static bool line_needs_assembler(NameMap *symbols, Lines code)
{
    if (starts_expansion(code) || input_is_capitalised_assembly(code))
        return true;
    if (line_starts(code, "/*"))
        return !line_starts(code, "/* constant data");
    code = without_comment(code);
    if (is_numbered_label(code) || has_unusual_label(code) ||
        (lines_find(code, "/*") && !lines_find(code, "*/")))
        return true;
    if (input_is_assembly(code))
        return computes_register(code) || lists_registers(code) || names_symbol(symbols, code);
    note_symbol(symbols, code);
    return false;
}

static bool needs_assembler(Lines all)
{
    if (lines_find(all, "\nBB0:\n") || line_starts(all, "BB0:\n") ||
        lines_find(all, "Dump of assembler code") || lines_find(all, "file format elf"))
        return false;
    NameMap symbols = {0};
    bool needs = false;
    bool set_aside = false;
    for (Lines line; !needs && lines_take(&all, &line);) {
        Lines code = line_trimmed(line);
        if (line_starts(code, ";;#ASMSTART") || line_starts(code, ".amd_kernel_code_t") ||
            (line_starts(code, ".amd") && lines_find(code, "_metadata") && !lines_find(code, "0x")))
            set_aside = true;
        else if (line_starts(code, ";;#ASMEND") || line_starts(code, ".end_amd"))
            set_aside = false;
        else if (!set_aside)
            needs = line_needs_assembler(&symbols, code);
    }
    names_free(&symbols);
    return needs;
}

/* ---- Running it ---- */

/* These name the target in ways that llvm-mc has dropped or would hold against its own flags, or
 * would put other line numbers in place of the file's. */
static bool is_in_the_way(Lines code)
{
    static const char *const directives[] = {
        ".amdgcn_target", ".amd_amdgpu_isa", ".hsa_code_object", ".loc ", ".loc\t", ".file"};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (line_starts(code, directives[i]))
            return true;
    return false;
}

/* Lines are emptied, so that the others keep their numbers. */
static Source prepare_input(Arena *arena, const Source *file)
{
    char *text = arena_alloc(arena, file->size + 2);
    char *out = text;
    bool in_old_metadata = false;
    Lines rest = source_lines(file);
    for (Lines line; lines_take(&rest, &line); *out++ = '\n') {
        Lines code = line_trimmed(line);
        in_old_metadata |= line_starts(code, ".amd_amdgpu_hsa_metadata");
        if (!in_old_metadata && !is_in_the_way(code))
            out = mempcpy(out, line.start, (size_t)(line.end - line.start));
        in_old_metadata &= !line_starts(code, ".end_amd_amdgpu_hsa_metadata");
    }
    return (Source){file->name, text, (size_t)(out - text)};
}

typedef struct {
    Arena *arena;
    const char *program;
    const Source *input;
    const char *id; /* the target that the file names, or NULL */
    const char *features;
} Assembler;

/* What the text may have been written for. */
typedef struct {
    const char *cpu;
    const char *wave; /* a feature, or "" */
} Machine;

typedef VEC(Machine) Machines;

/* The text may have code for both wave sizes, so what it seems to use only decides the order. */
static void add_machines(Arena *arena, Machines *machines, const char *cpu, Lines all)
{
    Subtarget usual;
    bool has_choice = subtarget_init(&usual, NULL, cpu, NULL) && usual.wave_size == 32;
    bool seems_wide = has_choice && (lines_find(all, "wavefront_size32 0") || code_is_wave64(all));
    vec_push_in(arena, *machines, (Machine){cpu, seems_wide ? WAVE64 : ""});
    if (has_choice)
        vec_push_in(arena, *machines, (Machine){cpu, seems_wide ? "" : WAVE64});
}

static Process process_for(const Assembler *mc, const Machine *machine)
{
    Arena *arena = mc->arena;
    Lines all = source_lines(mc->input);
    const char *triple = DEFAULT_TRIPLE;
    if (lines_find(all, "pal_metadata"))
        triple = "amdgcn-amd-amdpal";
    else if (lines_find(all, ".amd_kernel_code_t") && !lines_find(all, ".amdhsa_kernel"))
        triple = "amdgcn-mesa-mesa3d";
    bool lacks_xnack = mc->id && strstr(mc->id, "xnack-");
    const char *slash = strrchr(mc->input->name, '/');
    Process process = {.input = mc->input};
    const char *words[] = {
        mc->program,
        "-g",
        lines_find(all, "; %bb.") ? "--preserve-comments" : "--preserve-comments=0",
        arena_format(arena, "-triple=%s", triple),
        arena_format(arena, "-mcpu=%s", machine->cpu),
        arena_format(arena, "-mattr=%s,%s%s", machine->wave, lacks_xnack ? "-xnack," : "",
                     mc->features ? mc->features : ""),
        arena_format(arena, "-I%.*s.", slash ? (int)(slash + 1 - mc->input->name) : 0,
                     mc->input->name)};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        vec_push_in(arena, process.words, words[i]);
    return process;
}

static void take_output(Arena *arena, Plan *plan, const Text *output)
{
    const char *text = text_string(output);
    const char *debug = strstr(text, "\t.section\t.debug_");
    size_t size = debug ? (size_t)(debug - text) : strlen(text);
    plan->text = (Source){plan->text.name, arena_string(arena, text, size), size};
    plan->target.is_expanded = true;
}

/* Where the first error that costs code begins, or NULL. Descriptors and metadata change from
 * release to release, and the instructions are printed even if those are refused. */
static const char *first_fault(const Process *process)
{
    bool complained = false;
    for (Lines rest = text_lines(&process->errors), line, quoted; lines_take(&rest, &line);) {
        if (!lines_find(line, "error: "))
            continue;
        Lines code = lines_take(&rest, &quoted) ? line_trimmed(quoted) : line;
        if (!lines_find(line, "amd_kernel_code_t") && !line_starts(code, ".amd") &&
            !line_starts(code, ".end_amd") && !line_starts(code, ".hsa"))
            return line.start;
        complained = true;
    }
    bool is_whole = !process->status || (complained && !process_crashed(process));
    return is_whole ? NULL : text_string(&process->errors);
}

static uint64_t badness(const Process *process)
{
    return process->status ? (uint64_t)(first_fault(process) != NULL) << 32 | process->errors.count
                           : 0;
}

/* Returns whether the code is whole. */
static bool report_errors(const Assembler *mc, const Process *process, Diag *diag)
{
    const char *fault = first_fault(process);
    Process shown = *process;
    if (fault) {
        shown.errors = (Text){0};
        text_add(&shown.errors, fault);
        process_report_failure(mc->program, &shown, SEVERITY_ERROR, diag);
        text_free(&shown.errors);
    } else if (process->status) {
        process_report_failure(mc->program, &shown, SEVERITY_WARNING, diag);
        diag_report(diag, SEVERITY_NOTE, (Location){.source = mc->input},
                    "that is only a descriptor or metadata, so the code is read without it");
    }
    return !fault;
}

/* A count that depends on addresses, as padding has, is known only while an object is made. */
static bool take_object(const Assembler *mc, const Machine *machine, Plan *plan,
                        const Progress *progress)
{
    Process process = process_for(mc, machine);
    vec_push_in(mc->arena, process.words, "-filetype=obj");
    Diag unheard = {0};
    bool good = processes_run(&process, 1, progress, &unheard) && !process.status;
    if (good) {
        plan->name = arena_format(mc->arena, "%s (disassembly)", plan->name);
        plan->text.size = process.output.count;
        plan->text.text = arena_string(mc->arena, text_string(&process.output), plan->text.size);
    }
    diag_free(&unheard);
    process_free(&process);
    return good;
}

/* Returns the first machine for which the text assembles. Failing that, it goes by the one with
 * fewest errors, and returns NULL if they are in the code. */
static const Machine *assemble(const Assembler *mc, const Machines *machines, Plan *plan,
                               const Progress *progress, Diag *diag)
{
    Process best = {0};
    const Machine *chosen = machines->items;
    bool ran = false;
    FOR_EACH (machine, *machines) {
        Process process = process_for(mc, machine);
        ran = processes_run(&process, 1, progress, diag);
        if (machine == machines->items || badness(&process) < badness(&best)) {
            process_free(&best);
            best = process;
            chosen = machine;
        } else {
            process_free(&process);
        }
        if (!ran || !best.status)
            break;
    }
    bool good = ran && first_fault(&best) && take_object(mc, chosen, plan, progress);
    if (ran && !good && report_errors(mc, &best, diag)) {
        take_output(mc->arena, plan, &best.output);
        good = true;
    }
    process_free(&best);
    return good ? chosen : NULL;
}

bool plan_expand(Arena *arena, Plan *plan, const Progress *progress, Diag *diag)
{
    static const char *const guesses[] = {DEFAULT_CPU, "gfx906",  "gfx90a",  "gfx908",  "gfx950",
                                          "gfx1030",   "gfx1100", "gfx1201", "gfx1250", "gfx803"};
    Lines all = source_lines(&plan->text);
    Location where = {.source = &plan->text};
    if (!needs_assembler(all))
        return true;
    if (!assembly_is_preprocessed(&plan->text, all, diag))
        return false;
    Source input = prepare_input(arena, &plan->text);
    Assembler mc = {arena, first_on_path((const char *const[]){"llvm-mc-22", "llvm-mc", NULL}),
                    &input, assembly_target(arena, all), plan->target.features};
    if (!mc.program) {
        diag_report(diag, SEVERITY_ERROR, where,
                    "macros and symbols need the assembler, and neither llvm-mc-22 nor llvm-mc is "
                    "on PATH");
        return false;
    }
    const char *named = plan->target.cpu ? plan->target.cpu : target_id_cpu(arena, mc.id);
    const char *relative = named ? subtarget_relative(named) : NULL;
    Machines machines = {0};
    for (size_t i = 0; i < (relative ? 1 : COUNT_OF(guesses)); i++)
        add_machines(arena, &machines, relative ? relative : guesses[i], all);
    const Machine *machine = assemble(&mc, &machines, plan, progress, diag);
    if (!machine)
        return false;
    if (!named)
        diag_report(diag, SEVERITY_NOTE, where,
                    "no processor is named, so assuming %s, for which it assembles; --mcpu chooses "
                    "another",
                    machine->cpu);
    plan->target.cpu_is_implied |= !plan->target.cpu;
    plan->target.cpu_is_guessed = !named;
    plan->target.cpu = named ? named : machine->cpu;
    if (!plan->target.features && *machine->wave)
        plan->target.features = machine->wave;
    return true;
}
