/* Finds code objects. Every container stores them whole, so their own headers give them away. */
#include "compile/objects.h"

#include "base/memory.h"
#include "compile/messages.h"

#include <ctype.h>
#include <elf.h>

#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"
#define COMPRESSED_MAGIC "CCOB"
#define NO_SECTIONS UINT64_MAX
#define ZSTD_MAGIC "\x28\xB5\x2F\xFD"

enum {
    LIMIT_OBJECTS = 10000,
    METHOD_ZLIB = 0,
};

typedef struct {
    Arena *arena;
    const Source *file;
    const CompileOptions *options;
    Plans *plans;
    Diag *diag;
} Finder;

bool is_binary_container(const Source *file)
{
    Lines all = source_lines(file);
    return line_starts(all, ELFMAG) || line_starts(all, BUNDLE_MAGIC) ||
           line_starts(all, "!<arch>\n") || line_starts(all, "\x10\xFF\x10\xAD") ||
           (line_starts(all, COMPRESSED_MAGIC) && memchr(file->text, '\0', file->size));
}

/* Of the code object that starts `rest`; 0 if there is none, and more than is left if it is cut. */
static uint64_t object_size(Lines rest)
{
    Elf64_Ehdr header;
    size_t left = (size_t)(rest.end - rest.start);
    if (left < sizeof header)
        return 0;
    memcpy(&header, rest.start, sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != EM_AMDGPU)
        return 0;
    if (header.e_shentsize != sizeof(Elf64_Shdr) || header.e_shoff < sizeof header)
        return NO_SECTIONS;
    uint64_t size = MIN(header.e_shoff, left) + header.e_shnum * sizeof(Elf64_Shdr);
    for (unsigned i = 0; size <= left && i < header.e_shnum; i++) {
        Elf64_Shdr section;
        memcpy(&section, rest.start + header.e_shoff + i * sizeof section, sizeof section);
        if (section.sh_type != SHT_NOBITS)
            size = MAX(size, MIN(section.sh_offset, left) + MIN(section.sh_size, left + 1));
    }
    return size;
}

const char *object_cpu(Arena *arena, const Source *object)
{
    static const char *const systems[] = {"amdhsa--gfx", "amdpal--gfx", "mesa3d--gfx"};
    Lines all = source_lines(object);
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const char *found = lines_find(all, systems[i]);
        const char *start = found ? found + strlen(systems[i]) - strlen("gfx") : all.end;
        const char *end = start;
        while (end < all.end && (isalnum((unsigned char)*end) || *end == '-'))
            end++;
        if (found)
            return arena_string(arena, start, (size_t)(end - start));
    }
    return NULL;
}

static bool refuse(const Finder *finder, const char *problem)
{
    diag_report(finder->diag, SEVERITY_ERROR, (Location){.source = finder->file}, "%s", problem);
    return false;
}

static bool add_objects(const Finder *finder, Lines rest)
{
    Arena *arena = finder->arena;
    while ((rest.start = lines_find(rest, ELFMAG))) {
        uint64_t size = object_size(rest);
        if (size == NO_SECTIONS)
            return refuse(finder, "a code object has no section headers, which llvm-objdump needs");
        if (size > (uint64_t)(rest.end - rest.start))
            return refuse(finder, "the file ends in the middle of a code object");
        if (size && finder->plans->count == LIMIT_OBJECTS)
            return refuse(finder, "the file holds more than the limit of 10,000 code objects");
        if (size) {
            Plan plan = {.name = arena_format(arena, "%s (disassembly)", finder->file->name),
                         .text = {finder->file->name, rest.start, size},
                         .target = finder->options->load};
            const char *cpu = object_cpu(arena, &plan.text);
            plan.label = arena_format(arena, "code object %u%s%s%s", finder->plans->count + 1,
                                      cpu ? " (" : "", cpu ? cpu : "", cpu ? ")" : "");
            vec_push_in(arena, *finder->plans, plan);
        }
        rest.start += size ? size : SELFMAG;
    }
    return true;
}

static uint64_t number_at(const char *bytes, unsigned size)
{
    uint64_t number = 0;
    while (size--)
        number = number << 8 | (unsigned char)bytes[size];
    return number;
}

/* After the magic come a version and a method, of two bytes each, and from version 2 the size of it
 * all. Empty unless `rest` starts such a bundle. */
static Lines compressed_data(Lines rest)
{
    static const uint8_t header_bytes[] = {0, 20, 24, 32};
    uint64_t left = (uint64_t)(rest.end - rest.start);
    uint64_t version = left > header_bytes[3] ? number_at(rest.start + 4, 2) : 0;
    if (!version || version >= COUNT_OF(header_bytes))
        return (Lines){0};
    uint64_t size = version == 1 ? left : number_at(rest.start + 8, version == 2 ? 4 : 8);
    Lines data = {rest.start + header_bytes[version], rest.start + MIN(size, left), 0};
    bool by_zlib = number_at(rest.start + 6, 2) == METHOD_ZLIB;
    return data.start < data.end && line_starts(data, by_zlib ? "x" : ZSTD_MAGIC) ? data
                                                                                  : (Lines){0};
}

static bool add_compressed(const Finder *finder, Lines data)
{
    if (!line_starts(data, ZSTD_MAGIC))
        return refuse(finder, "this offload bundle is compressed with zlib; take its code objects "
                              "out with clang-offload-bundler --unbundle");
    if (!first_on_path((const char *const[]){"zstd", NULL}))
        return refuse(finder, "a compressed offload bundle needs zstd, which is not on PATH");
    Source input = {finder->file->name, data.start, (size_t)(data.end - data.start)};
    Process zstd = {.input = &input};
    words_split(finder->arena, "zstd -dc", &zstd.words);
    bool good = processes_run(&zstd, 1, &finder->options->progress, finder->diag);
    if (good && zstd.status) {
        process_report_failure("zstd", &zstd, SEVERITY_ERROR, finder->diag);
        good = false;
    }
    if (good) {
        const char *bundle =
            arena_string(finder->arena, text_string(&zstd.output), zstd.output.count);
        good = add_objects(finder, (Lines){bundle, bundle + zstd.output.count, 0});
    }
    process_free(&zstd);
    return good;
}

bool plan_objects(Arena *arena, const Source *file, const CompileOptions *options, Plans *plans,
                  Diag *diag)
{
    Finder finder = {arena, file, options, plans, diag};
    Lines plain = source_lines(file);
    for (Lines rest = plain; (rest.start = lines_find(rest, COMPRESSED_MAGIC));) {
        Lines data = compressed_data(rest);
        if (!data.start) {
            rest.start++;
            continue;
        }
        if (!add_objects(&finder, (Lines){plain.start, rest.start, 0}) ||
            !add_compressed(&finder, data))
            return false;
        plain.start = rest.start = data.end;
    }
    return add_objects(&finder, plain) &&
           (plans->count ||
            refuse(&finder, "this binary file holds no AMDGPU code object; with -fgpu-rdc or LTO "
                            "there is none before linking"));
}
