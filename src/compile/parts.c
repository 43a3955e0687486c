#include "compile/parts.h"

#include "compile/assembler.h"
#include "mir/read/assembly/assembly.h"
#include "mir/read/assembly/disassembly.h"
#include "mir/read/target.h"

#define BUNDLE_START "__CLANG_OFFLOAD_BUNDLE____START__ "

enum {
    LIMIT_PARTS = 100
};

typedef VEC(Lines) Parts;

static bool is_same_line(Lines a, Lines b)
{
    size_t length = (size_t)(a.end - a.start);
    return length == (size_t)(b.end - b.start) && memcmp(a.start, b.start, length) == 0;
}

static bool is_for_host(Lines part)
{
    Lines first;
    return lines_take(&part, &first) && lines_find(first, BUNDLE_START) &&
           !lines_find(first, "-amdgcn-");
}

static void end_part(Parts *parts, Lines *part, Lines next)
{
    part->end = next.start;
    if (!is_for_host(*part) && (lines_find(*part, "s_") || lines_find(*part, ".amdgcn_target")))
        vec_push(*parts, *part);
    *part = next;
}

/* A listing of several objects names no processor, so only their wave sizes can set them apart. */
static Parts find_parts(Lines all)
{
    bool mixes_waves =
        lines_find(all, "file format elf") && code_is_wave64(all) && code_is_wave32(all);
    Parts parts = {0};
    Lines part = all;
    Lines target = {0};
    bool has_ended = false; /* some function has, since `target` */
    for (Lines rest = all, line; parts.count <= LIMIT_PARTS && lines_take(&rest, &line);) {
        Lines code = line_trimmed(line);
        if (line_starts(code, ".amdgcn_target")) {
            /* Hand-written code may choose among several under `.if`. */
            if (target.start && has_ended && !is_same_line(target, code))
                end_part(&parts, &part, line);
            target = code;
            has_ended = false;
        } else if (line_ends_flow(code)) {
            has_ended = true;
        } else if (lines_find(code, mixes_waves ? "file format elf" : BUNDLE_START)) {
            end_part(&parts, &part, line);
            target = (Lines){0};
        }
    }
    end_part(&parts, &part, (Lines){all.end, all.end, 0});
    return parts;
}

/* Empty lines stand for those above it, so that its own keep their numbers. */
static Source text_of_part(Arena *arena, const char *name, Lines part)
{
    size_t above = part.line - 1;
    size_t size = (size_t)(part.end - part.start);
    char *text = arena_alloc(arena, above + size + 1);
    memset(text, '\n', above);
    memcpy(text + above, part.start, size);
    return (Source){name, text, above + size};
}

static const char *label_of(Arena *arena, Lines part, uint32_t number)
{
    const char *cpu = target_id_cpu(arena, assembly_target(arena, part));
    return arena_format(arena, "part %u%s%s%s", number, cpu ? " (" : "", cpu ? cpu : "",
                        cpu ? ")" : "");
}

bool plan_assembly(Arena *arena, const Source *file, const CompileOptions *options, Plans *plans,
                   Diag *diag)
{
    Lines all = source_lines(file);
    Parts parts = find_parts(all);
    bool good = parts.count <= LIMIT_PARTS;
    if (!good)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = file},
                    "the file changes its processor more than the limit of %d times", LIMIT_PARTS);
    if (!parts.count)
        vec_push(parts, all);
    for (uint32_t i = 0; good && i < parts.count; i++) {
        Lines part = parts.items[i];
        Plan plan = {.name = file->name, .text = *file, .target = options->load};
        if (part.start != all.start || part.end != all.end)
            plan.text = text_of_part(arena, file->name, part);
        plan.label = label_of(arena, part, i + 1);
        vec_push_in(arena, *plans, plan);
        good = plan_expand(arena, &vec_last(*plans), &options->progress, diag);
    }
    vec_free(parts);
    return good;
}
