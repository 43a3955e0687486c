#include "mir/read/input.h"

#include "base/memory.h"
#include "mir/read/assembly/disassembly.h"
#include "mir/read/limits.h"
#include "mir/read/margins.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16,
    MOST_QUOTED_LINES = 3,
};

static bool refuse(const char *name, Diag *diag, const char *problem)
{
    diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = name}}, "%s", problem);
    return false;
}

/* Doubling stops at the limit, so that an endless input reaches it before memory runs out. */
static void make_room(Text *bytes)
{
    if (bytes->capacity > bytes->count + READ_BYTES)
        return;
    bytes->capacity = MIN(bytes->count * 2, LIMIT_FILE_BYTES) + READ_BYTES + 1;
    bytes->items = memory_resize(bytes->items, bytes->capacity, 1);
}

/* Returns an errno value. */
static int read_all(int file, Text *bytes)
{
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        if (status.st_size > LIMIT_FILE_BYTES)
            return EFBIG;
        vec_reserve(*bytes, (size_t)status.st_size + READ_BYTES + 1);
    }
    for (;;) {
        make_room(bytes);
        ssize_t length = read(file, bytes->items + bytes->count, READ_BYTES);
        if (length < 0 && errno != EINTR)
            return errno;
        bytes->count += (uint32_t)MAX(length, 0);
        bytes->items[bytes->count] = '\0';
        if (bytes->count > LIMIT_FILE_BYTES)
            return EFBIG;
        if (length == 0)
            return 0;
    }
}

bool input_read(const char *path, const char *name, Text *bytes, Diag *diag)
{
    bool standard = strcmp(path, "-") == 0;
    int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    int problem = file < 0 ? errno : read_all(file, bytes);
    if (!standard && file >= 0)
        close(file);
    Location where = {.source = &(Source){.name = name}};
    if (problem == EFBIG)
        diag_report(diag, SEVERITY_ERROR, where, "the file is larger than the limit of %d MiB",
                    LIMIT_FILE_MEGABYTES);
    else if (problem)
        diag_report(diag, SEVERITY_ERROR, where, "cannot read the file: %s", strerror(problem));
    return !problem;
}

static Lines lines_of(const Text *text)
{
    return (Lines){text_string(text), text_string(text) + text->count, 1};
}

/* Why the bytes are not text that can be read, or NULL. */
static const char *binary_problem(Lines all)
{
    if (line_starts(all, "\xFF\xFE") || line_starts(all, "\xFE\xFF"))
        return "the file is UTF-16 text; save it as UTF-8";
    if (line_starts(all, "\177ELF"))
        return "this is a binary ELF file, which has to be disassembled first";
    if (line_starts(all, "\x1F\x8B") || line_starts(all, "PK\3\4"))
        return "this is a compressed binary file; unpack it first";
    if (memchr(all.start, '\0', (size_t)(all.end - all.start)))
        return "this is a binary file, but neither bitcode nor an AMDGPU code object";
    return NULL;
}

/* A log that was saved from a terminal has its colours as `ESC [ 1 ; 31 m`. */
static void remove_colours(Text *text)
{
    char *out = text->count ? memchr(text->items, '\033', text->count) : NULL;
    if (!out)
        return;
    for (const char *at = out; *at;) {
        const char *last =
            at[0] == '\033' && at[1] == '[' ? at + 2 + strspn(at + 2, "0123456789;") : "";
        if (*last == 'm' || *last == 'K')
            at = last + 1;
        else
            *out++ = *at++;
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
}

static bool starts_any(Lines line, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (line_starts(line, *prefixes))
            return true;
    return false;
}

#define STARTS_ANY(line, ...) starts_any((line), (const char *const[]){__VA_ARGS__, NULL})

/* The assembler takes a mnemonic in either case. MIR has no register without a `$` or `%`. */
bool input_is_capitalised_assembly(Lines line)
{
    if (!STARTS_ANY(line, "S_", "V_", "DS_", "BUFFER_", "GLOBAL_", "FLAT_", "SCRATCH_", "IMAGE_"))
        return false;
    line.start += strcspn(line.start, " \t\n");
    line = line_trimmed(line);
    return lines_find(line, ",") &&
           (STARTS_ANY(line, "vcc", "exec") ||
            (STARTS_ANY(line, "v", "s") && strspn(line.start + 1, "[0123456789")));
}

static bool is_mir_code(Lines line)
{
    if (input_is_capitalised_assembly(line))
        return false;
    if (STARTS_ANY(line, "bb.", "S_", "V_", "SI_", "renamable ", "undef ", "dead "))
        return true;
    const char *equals = lines_find(line, " = ");
    return equals && STARTS_ANY(line, "%", "$") &&
           (isupper((unsigned char)equals[3]) || lines_find(line, "implicit"));
}

bool input_is_assembly(Lines line)
{
    const char *after = line.start + strcspn(line.start, " \t\n:");
    return STARTS_ANY(line, ".LBB", "; %bb.") ||
           (STARTS_ANY(line, "s_", "v_", "ds_", "buffer_", "global_", "flat_", "scratch_", "image_",
                       "tbuffer_") &&
            *after != ':');
}

/* IR may have a block that is labelled `body:`, but no YAML scalar after it. */
static bool has_mir_body(Lines rest)
{
    for (const char *key; (key = lines_find(rest, "\nbody:"));) {
        rest.start = key + strlen("\nbody:");
        if (STARTS_ANY(line_trimmed(rest), "|", ">", "'", "\""))
            return true;
    }
    return false;
}

/* Hand-written assembly opens with a licence, whose lines may look like anything. */
static void skip_block_comment(Lines code, Lines *rest)
{
    bool is_open = line_starts(code, "/*") && !lines_find(code, "*/");
    for (Lines line; is_open && lines_take(rest, &line);)
        is_open = !lines_find(line, "*/");
}

/* The first line that only one kind of file can have decides. */
static bool recognise(Lines all, InputKind *kind)
{
    Lines rest = all;
    for (Lines line; lines_take(&rest, &line);) {
        Lines code = line_trimmed(line);
        skip_block_comment(code, &rest);
        if (STARTS_ANY(code, "# *** IR Dump", "; *** IR Dump", "*** IR Dump", "# Machine code for"))
            *kind = INPUT_DUMP;
        else if (STARTS_ANY(line, "---", "name:", "body:") || is_mir_code(code))
            *kind = INPUT_MIR;
        else if (STARTS_ANY(code, "define ", "declare ", "target triple", "source_filename"))
            *kind = has_mir_body(all) ? INPUT_MIR : INPUT_IR;
        else if (STARTS_ANY(code, ".amdgcn_target", ".amdhsa_", ".amdgpu_", ".hsa_code_object",
                            ".macro", ".include", "shader: MESA_SHADER_") ||
                 input_is_assembly(line_code(line)) || input_is_capitalised_assembly(code))
            *kind = INPUT_ASSEMBLY;
        else
            continue;
        return true;
    }
    *kind = INPUT_REMARKS;
    return lines_find(all, "Occupancy [waves/SIMD]:") || lines_find(all, "GPRs Spill:");
}

static bool has_outside_comments(Lines all, const char *mark)
{
    for (Lines rest = all; (rest.start = lines_find(rest, mark));
         rest.start += strcspn(rest.start, "\n")) {
        const char *newline = memrchr(all.start, '\n', (size_t)(rest.start - all.start));
        if (!line_is_test_comment((Lines){newline ? newline + 1 : all.start, all.end, 0}))
            return true;
    }
    return false;
}

static bool is_debug_log(Lines all)
{
    if (has_outside_comments(all, "selectOrSplit "))
        return true;
    return has_outside_comments(all, "** Function: ") &&
           (has_outside_comments(all, "REGISTER ALLOCATION **") ||
            has_outside_comments(all, "VIRTUAL REGISTERS **") ||
            (has_outside_comments(all, "REGISTER COALESCER **") && !lines_find(all, "IR Dump ")));
}

static bool is_fence(Lines line)
{
    return line_starts(line_trimmed(line), "```");
}

/* Moves the lines up to the next fence from `rest`. A comment in C's style may have fences of its
 * own. */
static Lines take_stretch(Lines *rest)
{
    Lines stretch = *rest;
    Lines ahead = *rest;
    for (Lines line; lines_take(&ahead, &line) && !is_fence(line); *rest = ahead)
        skip_block_comment(line_trimmed(line), &ahead);
    stretch.end = rest->start;
    return stretch;
}

/* Whether the text before the first fence is code, as when a paste began inside a fenced block. */
static bool starts_inside_fence(Lines all)
{
    Lines before = take_stretch(&all);
    uint32_t fences = 0;
    for (Lines fence; lines_take(&all, &fence); take_stretch(&all))
        fences++;
    InputKind kind;
    return !fences || (fences % 2 && recognise(before, &kind));
}

/* Prose may quote an instruction or two. */
static bool is_prose(Lines stretch)
{
    unsigned code_lines = 0;
    for (Lines line; code_lines <= MOST_QUOTED_LINES && lines_take(&stretch, &line);) {
        Lines code = line_code(line);
        code_lines +=
            is_mir_code(code) || input_is_assembly(code) || lines_find(code, "implicit $");
    }
    return code_lines <= MOST_QUOTED_LINES;
}

/* Lines are emptied rather than removed, so that line numbers stay right. */
static void remove_prose(Text *text)
{
    Lines rest = lines_of(text);
    if (!strstr(rest.start, "```"))
        return;
    char *out = text->items;
    for (bool inside = starts_inside_fence(rest); rest.start < rest.end; inside = !inside) {
        Lines stretch = take_stretch(&rest);
        bool is_kept = inside || !is_prose(stretch);
        Lines line;
        for (; lines_take(&stretch, &line); *out++ = '\n') {
            size_t length = is_kept ? (size_t)(line.end - line.start) : 0;
            memmove(out, line.start, length);
            out += length;
        }
        if (lines_take(&rest, &line))
            *out++ = '\n';
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
}

static size_t margin(Lines line)
{
    return strspn(line.start, " \t>");
}

/* Pasted text may be indented, or quoted with `>`, as a whole. */
static void remove_margin(Text *text)
{
    size_t least = SIZE_MAX;
    Lines rest = lines_of(text);
    for (Lines line; least && lines_take(&rest, &line);)
        if (line.start + margin(line) < line.end)
            least = MIN(least, margin(line));
    if (!least)
        return;
    char *out = text->items;
    rest = lines_of(text);
    for (Lines line; lines_take(&rest, &line); *out++ = '\n') {
        line.start += MIN(least, margin(line));
        memmove(out, line.start, (size_t)(line.end - line.start));
        out += line.end - line.start;
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
}

static bool starts_diff(Lines line)
{
    return STARTS_ANY(line, " # Machine code", "+# Machine code", "-# Machine code", " bb.", "+bb.",
                      "-bb.", " 0B\t", "+0B\t", "-0B\t");
}

/* `-print-changed=diff` marks every line. What is left is the code after the pass. */
static void remove_diff_marks(Text *text)
{
    char *out = text->items;
    Lines rest = lines_of(text);
    bool after_banner = false;
    bool in_diff = false;
    for (Lines line; lines_take(&rest, &line); *out++ = '\n') {
        in_diff = (in_diff && STARTS_ANY(line, " ", "+", "-")) ||
                  (in_diff && line.start == line.end) || (after_banner && starts_diff(line));
        after_banner = line_starts(line, "*** IR Dump After");
        if (in_diff && line.start < line.end)
            line.start = *line.start == '-' ? line.end : line.start + 1;
        memmove(out, line.start, (size_t)(line.end - line.start));
        out += line.end - line.start;
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
}

bool input_prepare(const char *name, Text *bytes, InputKind *kind, Diag *diag)
{
    if (line_starts(lines_of(bytes), "BC\xC0\xDE") ||
        line_starts(lines_of(bytes), "\xDE\xC0\x17\x0B")) {
        *kind = INPUT_IR;
        return true;
    }
    const char *problem = binary_problem(lines_of(bytes));
    if (problem)
        return refuse(name, diag, problem);
    text_replace(bytes, "\xEF\xBB\xBF", "");
    text_replace(bytes, NO_BREAK_SPACE, " ");
    remove_colours(bytes);
    text_replace(bytes, "\r\n", "\n");
    text_replace(bytes, "\r", "\n");
    if (strspn(text_string(bytes), " \t\n") == bytes->count)
        return refuse(name, diag, "the file is empty");
    if (vec_last(*bytes) != '\n')
        text_add(bytes, "\n");
    remove_margin(bytes);
    /* A log's reader passes over other text by itself. */
    if (!has_outside_comments(lines_of(bytes), MARK_OF_LOG))
        remove_prose(bytes);
    remove_margin(bytes);
    if (is_debug_log(lines_of(bytes))) {
        *kind = INPUT_LOG;
        return true;
    }
    margins_remove(bytes, MARK_OF_DUMP);
    bool known = recognise(lines_of(bytes), kind);
    if (known && *kind == INPUT_DUMP)
        remove_diff_marks(bytes);
    return known ||
           refuse(name, diag,
                  "this text is not MIR, LLVM IR, an llc dump or AMDGPU assembly; "
                  "if its lines begin with timestamps, numbers or diff marks, remove those");
}
