/* Finds the functions of a listing. Code outside any function is an excerpt. */
#include "mir/read/assembly/assembly.h"
#include "mir/read/assembly/stated.h"
#include "mir/read/input.h"

#include <ctype.h>

typedef struct {
    Module *module;
    Lines text;     /* of the function being passed; `start` is NULL between functions */
    Token name;     /* empty for an excerpt */
    Token declared; /* by the last `.type NAME,@function` */
    uint32_t excerpts;
} Indexer;

static void end_function(Indexer *indexer, const char *end, bool complete)
{
    Module *module = indexer->module;
    if (!indexer->text.start)
        return;
    Token name = indexer->name;
    bool repeated =
        names_find(&module->by_name, name_of_text(name.text, name.length)) != NAME_ABSENT;
    if (!name.length || repeated) {
        name.text = indexer->excerpts++
                        ? arena_format(&module->arena, "excerpt %u", indexer->excerpts)
                        : "excerpt";
        name.length = (uint32_t)strlen(name.text);
    }
    indexer->text.end = end;
    FunctionText text = {{.pass = "", .title = "", .line = indexer->text.line}, indexer->text};
    FunctionEntry *entry = module_add_text(module, name.text, name.length, text);
    entry->bare = !complete || !indexer->name.length;
    if (lines_find(indexer->text, "s_endpgm"))
        entry->attributes.convention = CONVENTION_KERNEL;
    indexer->text.start = NULL;
}

static Token between(const char *start, const char *end)
{
    bool quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    return (Token){.text = start + quoted, .length = (uint32_t)(end - start - 2 * quoted)};
}

/* llvm-objdump's `0000000000001000 <name>:`, where `<L3>` is a block. */
static bool is_disassembled_function(Lines line, Token *name)
{
    const char *open = line.start + strspn(line.start, "0123456789abcdef");
    const char *close = lines_find(line, ">:");
    if (open == line.start || strncmp(open, " <", 2) != 0 || !close || close < open + 2)
        return false;
    *name = between(open + 2, close);
    return name->text[0] != 'L' || !isdigit((unsigned char)name->text[1]);
}

static bool is_function_label(const Indexer *indexer, Lines line, Token *name)
{
    const char *colon = lines_find(line, ":");
    if (!colon || *line.start == ';')
        return false;
    if (is_disassembled_function(line, name))
        return true;
    *name = between(line.start, colon);
    Token declared = indexer->declared;
    return line_starts(line_trimmed((Lines){colon + 1, line.end, 0}), "; @") ||
           (declared.length && declared.length == name->length &&
            memcmp(declared.text, name->text, name->length) == 0);
}

static void index_line(Indexer *indexer, Lines line)
{
    Lines code = line_trimmed(line);
    Token name;
    if (line_starts(code, ".type") && lines_find(code, ",@function")) {
        code.start += strlen(".type");
        indexer->declared = between(line_trimmed(code).start, lines_find(code, ",@function"));
    } else if (line_starts(code, ".Lfunc_end") || line_starts(code, ".amdhsa_kernel")) {
        end_function(indexer, line.start, true);
    } else if (is_function_label(indexer, code, &name)) {
        end_function(indexer, line.start, false);
        indexer->text = (Lines){line.end + 1, NULL, line.line + 1};
        indexer->name = name;
    } else if (!indexer->text.start && input_is_assembly(code)) {
        indexer->text = line;
        indexer->name = (Token){.text = ""};
    }
}

/* `.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack+"`. Returns the triple, or NULL. */
static const char *read_target(Module *module, Lines all)
{
    const char *directive = lines_find(all, ".amdgcn_target");
    if (!directive)
        return NULL;
    const char *start = directive + strlen(".amdgcn_target");
    start += strspn(start, " \t\"");
    char *triple = arena_string(&module->arena, start, strcspn(start, "\":+\n"));
    char *cpu = strstr(triple, "-gfx");
    if (cpu && !module->options.cpu)
        module->options.cpu = cpu + 1;
    if (cpu)
        *cpu = '\0';
    return triple;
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
            entry->attributes.stated = arena_copy(&module->arena, &stated, sizeof stated);
    }
    stated_free(index);
}

bool index_assembly(Module *module, Diag *diag)
{
    const Lines all = source_lines(&module->source);
    Indexer indexer = {.module = module};
    for (Lines rest = all, line; lines_take(&rest, &line);)
        index_line(&indexer, line);
    end_function(&indexer, all.end, false);
    const char *triple = read_target(module, all);
    target_observe(module, all);
    if (!target_choose(module, triple, diag))
        return false;
    attach_stated(module, all);
    return true;
}
