/* Finds the functions of a listing. Code outside any function is an excerpt. */
#include "base/memory.h"
#include "mir/read/assembly/assembly.h"
#include "mir/read/assembly/descriptor.h"
#include "mir/read/assembly/disassembly.h"
#include "mir/read/input.h"

#include <ctype.h>

/* Who wrote the function, which decides how it ends. */
typedef enum {
    BY_COMPILER, /* or by hand */
    BY_OBJDUMP,
    BY_GDB,
    BY_ACO,
} Writer;

typedef struct {
    Module *module;
    NameMap functions;      /* the symbols that are declared to be functions */
    NameMap branch_targets; /* and those that branches name */
    Map namesakes;          /* how often each name has been repeated */
    bool is_aco;            /* what lies between its listings is its IR, which looks much alike */
    bool in_data;           /* in metadata, or in the disassembly of a section without code */
    Token title;            /* the last line that could name an ACO listing */

    Lines text; /* of the function being passed, to its last instruction; or `start` is NULL */
    Token name; /* empty for an excerpt */
    Writer writer;
    bool flow_ended; /* by its last instruction */
} Indexer;

static Name name_of(Token token)
{
    return name_of_text(token.text, token.length);
}

static bool is_in(const NameMap *names, Token name)
{
    return name.length && names_find(names, name_of(name)) != NAME_ABSENT;
}

static Token unused_name(Indexer *indexer, Token name)
{
    Module *module = indexer->module;
    Token stem = name.length ? name : (Token){.text = "excerpt", .length = strlen("excerpt")};
    for (name = stem; is_in(&module->by_name, name);) {
        name.text = arena_format(&module->arena, "%.*s %u", (int)stem.length, stem.text,
                                 ++*map_at_text(&indexer->namesakes, stem.text, stem.length) + 1);
        name.length = (uint32_t)strlen(name.text);
    }
    return name;
}

/* `complete` says that the text itself marks the end. */
static void end_function(Indexer *indexer, const char *end, bool complete)
{
    Lines *text = &indexer->text;
    if (!text->start)
        return;
    if (indexer->writer == BY_COMPILER)
        text->end = end;
    /* llc marks the end of each function, so its text is cut short if that mark is missing. */
    complete |= indexer->flow_ended && !lines_find(*text, "; %bb.");
    if (text->end > text->start || indexer->writer == BY_COMPILER) {
        Token name = unused_name(indexer, indexer->name);
        FunctionText found = {{.pass = "", .title = "", .line = text->line}, *text};
        FunctionEntry *entry = module_add_text(indexer->module, name.text, name.length, found);
        entry->bare = !complete || !indexer->name.length;
        if (lines_find(*text, "s_endpgm"))
            entry->attributes.convention = CONVENTION_KERNEL;
    }
    text->start = NULL;
}

/* Its text begins with `first`. */
static void start_function(Indexer *indexer, Token name, Writer writer, Lines first)
{
    indexer->text = (Lines){first.start, first.start, first.line};
    indexer->name = name;
    indexer->writer = writer;
    indexer->flow_ended = false;
}

static Token between(const char *start, const char *end)
{
    bool quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    return (Token){.text = start + quoted, .length = (uint32_t)(end - start - 2 * quoted)};
}

static Token symbol_after(Lines line, const char *word)
{
    line.start += strlen(word);
    Name name = symbol_take(&line);
    return (Token){.text = name.text, .length = name.number};
}

/* The function that a directive declares, or a line of `llvm-objdump -t`; else empty. */
static Token declared_by(Lines code)
{
    if (line_starts(code, ".type") && lines_find(code, "@function"))
        return symbol_after(code, ".type");
    if (line_starts(code, ".amdgpu_hsa_kernel"))
        return symbol_after(code, ".amdgpu_hsa_kernel");
    if (line_starts(code, ".amdhsa_kernel"))
        return symbol_after(code, ".amdhsa_kernel");
    if (isxdigit((unsigned char)*code.start) && lines_find(code, " F .text"))
        return between((const char *)memrchr(code.start, ' ', (size_t)(code.end - code.start)) + 1,
                       code.end);
    return (Token){0};
}

static bool has_encoding(Lines line)
{
    const char *mark = lines_find(line, " ; ");
    return mark && strspn(mark + strlen(" ; "), "0123456789abcdef") == 8;
}

static void survey(Indexer *indexer, Lines all)
{
    branch_targets_add(&indexer->branch_targets, all);
    bool after_first_label = false;
    for (Lines line; lines_take(&all, &line);) {
        Lines code = line_trimmed(line);
        Token name = declared_by(code);
        if (name.length)
            names_set(&indexer->functions, name_of(name), 0);
        indexer->is_aco |= after_first_label && has_encoding(line);
        after_first_label = line_starts(code, "BB0:");
    }
}

/* llvm-objdump's `0000000000001000 <name>:`, whose address may be left out. */
static bool is_symbol_heading(Lines line, Token *name)
{
    const char *open = line.start + strspn(line.start, "0123456789abcdef");
    open += open > line.start && *open == ' ';
    if (*open != '<')
        return false;
    const char *close = memrchr(open, '>', (size_t)(line.end - open));
    if (!close || close[1] != ':')
        return false;
    *name = between(open + 1, close);
    return true;
}

/* It prints the labels of hand-written code in the same way, and its own as `<L3>`. */
static bool names_block(const Indexer *indexer, Token name)
{
    if (is_in(&indexer->functions, name))
        return false;
    if (name.text[0] == 'L' && isdigit((unsigned char)name.text[1]))
        return true;
    return indexer->text.start && indexer->writer == BY_OBJDUMP &&
           (!indexer->flow_ended || is_in(&indexer->branch_targets, name) ||
            is_in(&indexer->functions, indexer->name));
}

static bool is_function_label(const Indexer *indexer, Lines line, Token *name)
{
    const char *colon = lines_find(line, ":");
    if (!colon || *line.start == ';')
        return false;
    *name = between(line.start, colon);
    return line_starts(line_trimmed((Lines){colon + 1, line.end, 0}), "; @") ||
           is_in(&indexer->functions, *name);
}

static bool starts_function(Indexer *indexer, Lines line)
{
    static const char gdb_heading[] = "Dump of assembler code for function ";
    Lines code = line_trimmed(line);
    Lines first = {line.end + 1, NULL, line.line + 1};
    Token name = {0};
    Writer writer = BY_COMPILER;
    if (is_symbol_heading(code, &name) && !names_block(indexer, name)) {
        writer = BY_OBJDUMP;
    } else if (line_starts(code, gdb_heading) && code.end[-1] == ':') {
        writer = BY_GDB;
        name = between(code.start + strlen(gdb_heading), code.end - 1);
    } else if (indexer->is_aco && line_starts(code, "BB0:")) {
        writer = BY_ACO;
        name = indexer->title;
        first = line;
    } else if (!is_function_label(indexer, code, &name)) {
        return false;
    }
    end_function(indexer, line.start, writer == BY_OBJDUMP && indexer->writer == BY_OBJDUMP);
    start_function(indexer, name, writer, first);
    return true;
}

/* `-D` disassembles these too. Code may be in a section of any other name. */
static bool is_data_section(Lines heading)
{
    static const char *const words[] = {"data",     " .note",  " .dyn",  "hash",  " .comment",
                                        " .debug",  "tab:",    " .rel",  " .bss", " .got",
                                        " .AMDGPU", " .eh_fr", " .llvm", "_array"};
    for (size_t i = 0; i < COUNT_OF(words) && !lines_find(heading, " .text"); i++)
        if (lines_find(heading, words[i]))
            return true;
    return false;
}

/* Returns whether the line is data, or the mark at either end of some. */
static bool passes_data(Indexer *indexer, Lines line)
{
    Lines code = line_trimmed(line);
    bool is_section = line_starts(code, "Disassembly of section ");
    if (is_section || (line_starts(code, ".amd") && lines_find(code, "_metadata"))) {
        end_function(indexer, line.start, is_section);
        indexer->in_data = !is_section || is_data_section(code);
        return true;
    }
    bool was_in_data = indexer->in_data;
    indexer->in_data &= !(line_starts(code, ".end_amd") && lines_find(code, "_metadata"));
    return was_in_data;
}

static bool continues_aco(Lines code)
{
    return code.start == code.end || has_encoding(code) || input_is_assembly(code) ||
           line_starts(code, "BB") || line_starts(code, "(") || line_starts(code, "...");
}

static void look_for_end(Indexer *indexer, Lines line)
{
    Lines code = line_trimmed(line);
    bool complete = line_starts(code, ".Lfunc_end") || line_starts(code, ".amdhsa_kernel") ||
                    line_starts(code, "End of assembler dump");
    if (!complete && !line_starts(code, "*** ") && !line_starts(code, "/* constant data") &&
        !lines_find(code, "file format elf") && (indexer->writer != BY_ACO || continues_aco(code)))
        return;
    end_function(indexer, line.start, complete);
}

/* What disassemblers print after the last instruction is no part of the function. */
static void extend_function(Indexer *indexer, Lines line)
{
    Lines code = line_code(line);
    uint64_t address = 0;
    bool is_label = line_starts(code, "BB") || line_starts(code, ".LBB") || *code.start == '<';
    if (!input_is_assembly(code) && !line_address(line, &address) && !is_label &&
        !has_encoding(code))
        return;
    if (line_is_padding(line) && indexer->flow_ended)
        return;
    indexer->text.end = line.end + 1;
    if (!is_label && !line_is_padding(line))
        indexer->flow_ended = line_ends_flow(line);
}

static void index_line(Indexer *indexer, Lines line)
{
    if (passes_data(indexer, line) || starts_function(indexer, line))
        return;
    if (indexer->text.start)
        look_for_end(indexer, line);
    Lines code = line_code(line);
    uint64_t address = 0;
    if (!indexer->text.start && !indexer->is_aco && input_is_assembly(code)) {
        Writer writer = line_address(line, &address) ? BY_OBJDUMP : BY_COMPILER;
        start_function(indexer, (Token){0}, line_has_margin(line) ? BY_GDB : writer, line);
    }
    if (indexer->text.start)
        extend_function(indexer, line);
    else if (lines_find(code, " Shader") && code.end - code.start < 80)
        indexer->title = between(code.start, code.end - (code.end[-1] == ':'));
}

bool assembly_is_preprocessed(const Source *source, Lines lines, Diag *diag)
{
    static const char *const directives[] = {"#if ", "#ifdef ", "#ifndef ", "#define ",
                                             "#include "};
    for (Lines line; lines_take(&lines, &line);) {
        for (size_t i = 0; *line.start == '#' && i < COUNT_OF(directives); i++) {
            if (!line_starts(line, directives[i]))
                continue;
            diag_report(diag, SEVERITY_ERROR, (Location){source, line.line, 1},
                        "this needs the C preprocessor first, as in "
                        "`clang -E -x assembler-with-cpp FILE | regscope check -`");
            return false;
        }
    }
    return true;
}

/* `.hsa_code_object_isa 9, 0, 6, "AMD", "AMDGPU"`, from the second version of code objects. */
static const char *numbered_target(Arena *arena, Lines all)
{
    static const char key[] = ".hsa_code_object_isa";
    const char *at = lines_find(all, key);
    unsigned long numbers[3];
    at = at ? at + strlen(key) : NULL;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        at = at ? at + strspn(at, " \t,") : NULL;
        if (!at || !isdigit((unsigned char)*at))
            return NULL;
        char *rest = NULL;
        numbers[i] = strtoul(at, &rest, 10);
        at = rest;
    }
    return arena_format(arena, "amdgcn-amd-amdhsa--gfx%lu%lu%lx", numbers[0], numbers[1],
                        numbers[2]);
}

const char *assembly_target(Arena *arena, Lines all)
{
    static const char *const keys[] = {".amdgcn_target", ".amd_amdgpu_isa", "amdhsa.target:"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const char *start = lines_find(all, keys[i]);
        if (!start)
            continue;
        start += strlen(keys[i]);
        start += strspn(start, " \t\"'");
        return arena_string(arena, start, strcspn(start, "\"' \n"));
    }
    return numbered_target(arena, all);
}

const char *target_id_cpu(Arena *arena, const char *id)
{
    const char *cpu = id ? strstr(id, "-gfx") : NULL;
    return cpu ? arena_string(arena, cpu + 1, strcspn(cpu + 1, ":+")) : NULL;
}

/* Returns the triple, or NULL. */
static const char *read_target(Module *module, Lines all)
{
    const char *id = assembly_target(&module->arena, all);
    const char *cpu = target_id_cpu(&module->arena, id);
    if (!module->options.cpu)
        module->options.cpu = cpu;
    return cpu ? arena_string(&module->arena, id, (size_t)(strstr(id, "-gfx") - id)) : id;
}

/* Done once for all functions, since a figure can depend on any line of the file. */
static void attach_stated(Module *module, Lines all)
{
    const char *cpu = module->options.cpu ? module->options.cpu : module->likely_cpu;
    Subtarget subtarget;
    bool known = cpu && subtarget_init(&subtarget, module->options.triple, cpu, NULL);
    StatedIndex *index = stated_index(all);
    FOR_EACH (entry, module->functions) {
        StatedResources stated;
        if (stated_find(index, entry->name, known ? &subtarget : NULL, &stated))
            descriptor_set_attributes(&module->arena, &entry->attributes, &stated);
    }
    stated_free(index);
}

bool index_assembly(Module *module, Diag *diag)
{
    const Lines all = source_lines(&module->source);
    Indexer indexer = {.module = module, .title = {.text = "shader", .length = strlen("shader")}};
    survey(&indexer, all);
    for (Lines rest = all, line; lines_take(&rest, &line);)
        index_line(&indexer, line);
    end_function(&indexer, all.end, false);
    names_free(&indexer.functions);
    names_free(&indexer.branch_targets);
    map_free(&indexer.namesakes);
    const char *triple = read_target(module, all);
    target_observe(module, all);
    if (!target_choose(module, triple, diag))
        return false;
    attach_stated(module, all);
    return true;
}
