#include "compile/variant.h"

#include "compile/planning.h"
#include "compile/workspace.h"

#include <ctype.h>
#include <stdio.h>

/* Above the numbers that LLVM gives its groups of attributes. */
#define NEW_GROUP "#999999999"

/* Just past the brackets of the function's parameters, in its `define` line; or NULL. */
static const char *end_of_parameters(Arena *arena, Lines ir, const char *function)
{
    const char *plain = arena_format(arena, "@%s(", function);
    const char *quoted = arena_format(arena, "@\"%s\"(", function);
    for (Lines line, rest = ir; lines_take(&rest, &line);) {
        if (!line_starts(line_trimmed(line), "define "))
            continue;
        const char *name = lines_find(line, plain) ? plain : quoted;
        const char *at = lines_find(line, name);
        if (!at)
            continue;
        at += strlen(name);
        for (unsigned depth = 1; depth && at < ir.end; at++)
            depth += (unsigned)((*at == '(') - (*at == ')'));
        return at;
    }
    return NULL;
}

/* Of several groups the last prevails, so the new one follows any that are there. */
static const char *place_for_group(const char *after_parameters)
{
    static const char *const earlier[] = {"unnamed_addr", "local_unnamed_addr", "addrspace("};
    const char *place = after_parameters;
    for (const char *word = place; *word && !strchr("{\n", *word);) {
        word += strspn(word, " \t");
        size_t length = strcspn(word, " \t\n{");
        bool comes_first = *word == '#' && isdigit((unsigned char)word[1]);
        for (size_t i = 0; i < sizeof earlier / sizeof *earlier; i++)
            comes_first |= starts_with(word, earlier[i]);
        word += length;
        place = comes_first ? word : place;
    }
    return place;
}

static bool set_in_ir(Arena *arena, Source *ir, const Variant *variant, Diag *diag)
{
    const char *end = end_of_parameters(arena, source_lines(ir), variant->function);
    if (!end) {
        diag_report(diag, SEVERITY_ERROR, (Location){0}, "attributes can be set only in IR text");
        return false;
    }
    const char *place = place_for_group(end);
    ir->text = arena_format(
        arena, "%.*s " NEW_GROUP " %s\nattributes " NEW_GROUP " = { \"%s\"=\"%s\" }\n",
        (int)(place - ir->text), ir->text, place, variant->attribute.key, variant->attribute.value);
    ir->size = strlen(ir->text);
    return true;
}

/* Clang sets these before it optimises, so they act as they would in the source. */
static bool set_by_file(Arena *arena, const Workspace *workspace, const Variant *variant,
                        Words *flags, Diag *diag)
{
    const char *path = arena_format(arena, "%s/attributes.csv", text_string(&workspace->path));
    FILE *file = fopen(path, "we");
    bool good = file && fprintf(file, "%s,%s=%s\n", variant->function, variant->attribute.key,
                                variant->attribute.value) > 0;
    if ((file && fclose(file)) || !good) {
        diag_report(diag, SEVERITY_ERROR, (Location){0}, "cannot write %s", path);
        return false;
    }
    vec_push_in(arena, *flags, arena_format(arena, "-forceattrs-csv-path=%s", path));
    return true;
}

static bool run(Variant *variant, Process process, const Plan *plan, const Progress *progress,
                Diag *diag)
{
    bool good = processes_run(&process, 1, progress, diag);
    if (good && process.status)
        process_report_failure(plan->program, &process, SEVERITY_ERROR, diag);
    variant->output = process.output;
    variant->errors = process.errors;
    return good && !process.status;
}

bool variant_run(Variant *variant, const Plan *plan, const Compile *first, const Progress *progress,
                 Diag *diag)
{
    Workspace workspace = {0};
    if (!workspace_open(&workspace, diag))
        return false;
    Arena arena = {0};
    Source text = plan->text;
    if (first->staged.count)
        text = (Source){text.name, first->staged.items, first->staged.count};
    Words flags = {0};
    FOR_EACH (flag, variant->flags)
        vec_push_in(&arena, flags, *flag);
    bool good = !variant->attribute.key ||
                (plan->is_clang ? set_by_file(&arena, &workspace, variant, &flags, diag)
                                : set_in_ir(&arena, &text, variant, diag));
    good = good && run(variant, plan_process(&arena, plan, &text, &flags), plan, progress, diag);
    arena_free(&arena);
    workspace_close(&workspace);
    return good;
}
