#include "mir/read/dump.h"

#include "base/memory.h"
#include "mir/read/limits.h"
#include "mir/read/margins.h"

#include <ctype.h>

static const char banner_mark[] = "*** IR Dump ";
static const char function_mark[] = MARK_OF_DUMP;

/* The new pass manager prints the names of classes. These are the ones that regscope asks after. */
static const char *pass_of_class(const char *name)
{
    static const char *const passes[][2] = {{"RAGreedyPass", "greedy"},
                                            {"RegAllocFastPass", "regallocfast"},
                                            {"VirtRegRewriterPass", "virt-reg-rewriter"}};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (strcmp(name, passes[i][0]) == 0)
            return passes[i][1];
    return name;
}

/* `After Greedy Register Allocator (greedy) ***:`, or the verifier's `After Greedy ...`. */
static Snapshot read_banner(Arena *arena, Lines words)
{
    Snapshot snapshot = {.before = line_starts(words, "Before "), .line = words.line};
    const char *space = lines_find(words, " ");
    const char *stars = lines_find(words, " ***");
    words.end = stars ? stars : words.end;
    words.start = space && space < words.end ? space + 1 : words.end;
    const char *function = lines_find(words, "Pass on "); /* from the new pass manager */
    words.end = function ? function + strlen("Pass") : words.end;
    function = lines_find(words, "> on ");
    words.end = function ? function + 1 : words.end;
    function = lines_find(words, ") on "); /* from -print-changed */
    words.end = function ? function + 1 : words.end;

    size_t length = (size_t)(words.end - words.start);
    const char *open = length && words.end[-1] == ')' ? memrchr(words.start, '(', length) : NULL;
    if (open && open > words.start) {
        snapshot.title = arena_string(arena, words.start, (size_t)(open - 1 - words.start));
        snapshot.pass = arena_string(arena, open + 1, (size_t)(words.end - open - 2));
    } else {
        snapshot.title = arena_string(arena, words.start, length);
        snapshot.pass = pass_of_class(snapshot.title);
    }
    return snapshot;
}

/* The words of a banner, from `After` or `Before` on. False for any other line. */
static bool is_banner(Lines line, Lines *words)
{
    *words = line;
    if (line_starts(line, "# ") || line_starts(line, "; "))
        words->start += 2;
    if (line_starts(*words, banner_mark)) {
        words->start += strlen(banner_mark);
        return true;
    }
    return line_starts(line, "# After ");
}

static bool is_heading(Lines line)
{
    while (isdigit((unsigned char)*line.start))
        line.start++;
    line.start += *line.start == 'B';
    return line_starts(line_trimmed(line), "bb.");
}

/* Before instruction selection a function has none. */
static bool has_blocks(Lines text)
{
    for (Lines line; lines_take(&text, &line);)
        if (is_heading(line))
            return true;
    return false;
}

/* Moves the lines of one function from `rest`. A crash may have cut off its closing line. */
static Lines take_function(Lines *rest)
{
    Lines text = *rest;
    Lines ahead = *rest;
    for (Lines line; lines_take(&ahead, &line) && *line.start != '#' && *line.start != '*' &&
                     !line_starts(line, "; *** ");)
        *rest = ahead;
    text.end = rest->start;
    return text;
}

static void add_snapshot(Module *module, Lines heading, Snapshot snapshot, Lines text)
{
    const char *name = heading.start + strlen(function_mark);
    const char *colon = memrchr(name, ':', (size_t)(heading.end - name));
    size_t length = (size_t)((colon ? colon : heading.end) - name);
    snapshot.allocated = lines_find((Lines){name + length, heading.end, 0}, "NoVRegs") != NULL;
    if (has_blocks(text))
        module_add_text(module, name, length, (FunctionText){snapshot, text});
}

/* The new pass manager's diffs have only blocks, under a banner that ends in `on NAME ***`. */
static void add_bare_snapshot(Module *module, Lines words, Snapshot snapshot, Lines *rest)
{
    const char *name = lines_find(words, " on ");
    if (!name)
        return;
    Lines first = *rest;
    while (line_starts(first, "\n"))
        first.start++;
    if (first.start == first.end || !is_heading(first))
        return;
    words.start = name + strlen(" on ");
    const char *end = lines_find(words, " ***");
    if (end)
        module_add_text(module, words.start, (size_t)(end - words.start),
                        (FunctionText){snapshot, take_function(rest)});
}

/* Only a dump of the whole module has the attributes, and later ones number them differently. */
static Lines first_module(Lines all)
{
    const char *attributes = lines_find(all, "\nattributes #");
    const char *next = attributes ? lines_find((Lines){attributes, all.end, 0}, banner_mark) : NULL;
    all.end = next ? next : all.end;
    return all;
}

bool index_dump(Module *module, Diag *diag)
{
    const Lines all = source_lines(&module->source);
    Snapshot snapshot = {0};
    Lines words;
    for (Lines rest = all, line; lines_take(&rest, &line);) {
        if (is_banner(line, &words)) {
            snapshot = read_banner(&module->arena, words);
            add_bare_snapshot(module, words, snapshot, &rest);
        } else if (line_starts(line, function_mark)) {
            if (!snapshot.pass)
                snapshot =
                    (Snapshot){.pass = "unknown", .title = "an unnamed pass", .line = line.line};
            add_snapshot(module, line, snapshot, take_function(&rest));
            snapshot = (Snapshot){0};
        }
    }
    Lines ir = first_module(all);
    ir_read_attributes(module, ir);
    target_observe(module, all);
    return target_choose(module, ir_triple(&module->arena, ir), diag);
}

static uint32_t number_after(Lines line, const char *key, uint32_t otherwise)
{
    const char *found = lines_find(line, key);
    unsigned long number = found ? strtoul(found + strlen(key), NULL, 10) : otherwise;
    return (uint32_t)MIN(number, LIMIT_STACK_OBJECT_BYTES);
}

/* `fi#3: id=1 size=8, align=4, at location [SP]`. Fixed objects have negative numbers. */
static bool read_frame_object(Reader *reader, Lines line)
{
    const char *digits = line.start + strlen("fi#");
    uint32_t label = 0;
    if (*digits == '-') {
        reader->fn->info.fixed_object_count++;
        return true;
    }
    if (!reader_label(reader, AT(digits), digits, &label))
        return false;
    int32_t position = reader_add_frame_object(reader, label, number_after(line, "size=", 4),
                                               MAX(number_after(line, "align=", 4), 1));
    FrameObject *object = reader->fn->frame.items[position];
    object->sgpr_spill = number_after(line, " id=", 0) == 1;
    object->dead = lines_find(line, " dead") != NULL;
    return true;
}

/* `; predecessors: %bb.2, %bb.1` has them in the compiler's order, which MIR loses. */
static void order_predecessors(Block *block, Lines line)
{
    Block **list = block->predecessors.items;
    uint32_t placed = 0;
    for (const char *at; (at = lines_find(line, "%bb.")); line.start = at + 1) {
        unsigned long label = strtoul(at + strlen("%bb."), NULL, 10);
        uint32_t i = placed;
        while (i < block->predecessors.count && list[i]->label != label)
            i++;
        if (i == block->predecessors.count)
            continue;
        Block *found = list[i];
        list[i] = list[placed];
        list[placed++] = found;
    }
}

/* The line of that number, which is not above `rest`. */
static Lines skip_to_line(Lines *rest, uint32_t number)
{
    Lines line = *rest;
    while (rest->line < number && lines_take(rest, &line))
        ;
    lines_take(&(Lines){rest->start, rest->end, rest->line}, &line);
    return line;
}

static uint32_t leading_number(Lines line)
{
    return isdigit((unsigned char)*line.start) ? (uint32_t)strtoul(line.start, NULL, 10) : 0;
}

/* What a dump says beside the code. */
static void read_margins(Reader *reader, Lines rest)
{
    Function *fn = reader->fn;
    FunctionSource *source = reader->source;
    source->instr_numbers = ARENA_ARRAY(&fn->arena, uint32_t, fn->instr_count);
    source->block_numbers = ARENA_ARRAY(&fn->arena, uint32_t, fn->blocks.count);
    FOR_BLOCKS (block, fn) {
        source->block_numbers[block->index] = leading_number(skip_to_line(&rest, block->line));
        Lines next = skip_to_line(&rest, block->line + 1);
        if (line_starts(line_trimmed(next), "; predecessors:"))
            order_predecessors(block, next);
        FOR_INSTRS (instr, block) {
            /* What follows a bundle has its number on the line of the closing brace. */
            bool follows_bundle = instr->prev && instr_is_bundled(instr->prev) &&
                                  !(instr->flags & INSTR_BUNDLED_WITH_PREV);
            source->instr_numbers[instr->id] =
                leading_number(skip_to_line(&rest, instr->line - follows_bundle));
        }
    }
}

bool read_dump(Reader *reader, Lines lines)
{
    Lines ahead = lines;
    for (Lines line; lines_take(&ahead, &line) && !is_heading(line); lines = ahead)
        if (line_starts(line_trimmed(line), "fi#") &&
            !read_frame_object(reader, line_trimmed(line)))
            return false;
    if (!read_body(reader, lines))
        return false;
    read_margins(reader, lines);
    return true;
}

uint32_t dumped_instr_number(const Function *fn, const Instr *instr)
{
    return fn->source->instr_numbers ? fn->source->instr_numbers[instr->id] : 0;
}

uint32_t dumped_block_number(const Function *fn, const Block *block)
{
    return fn->source->block_numbers ? fn->source->block_numbers[block->index] : 0;
}
