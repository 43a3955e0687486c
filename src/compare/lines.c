/* The source lines whose pressure changed. An edit moves lines, so those of two sources are paired
 * by their text. */
#include "analysis/pressure.h"
#include "base/map.h"
#include "base/memory.h"
#include "compare/parts.h"
#include "replay/source.h"

typedef struct {
    LinePressure pressure;
    const char *text;
    int32_t partner; /* its position on the other side, or -1 */
} Line;

typedef VEC(Line) LineList;

static int compare_numbers(const void *left, const void *right)
{
    const LinePressure *a = &((const Line *)left)->pressure;
    const LinePressure *b = &((const Line *)right)->pressure;
    return a->number != b->number ? COMPARE(a->number, b->number) : strcmp(a->file, b->file);
}

static Line line_at(Arena *arena, SourceFiles *files, const Build *build, SourcePlace place)
{
    Text text = {0};
    Line line = {.pressure.number = place.line, .partner = -1};
    place_describe(&text, place);
    line.pressure.file =
        arena_string(arena, text.items, (size_t)(strrchr(text.items, ':') - text.items));
    text_clear(&text);
    source_add_line(&text, files, build, place);
    line.text = arena_text(arena, text_string(&text));
    text_free(&text);
    return line;
}

/* In the order of the source. */
static LineList measure(Arena *arena, ComparedSide *side, const Allocation *allocation)
{
    const Function *fn = allocation->fn;
    trace_seek(allocation->trace, 0);
    PressureMap *pressure = pressure_new(fn);
    memcpy(side->peak, pressure_of_function(pressure).peak.live, sizeof side->peak);
    LineList lines = {0};
    vec_reserve(lines, 1);
    SourceFiles files = {0};
    Map positions = {0};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            SourcePlace place = instr_is_debug(instr) ? (SourcePlace){0} : instr_place(fn, instr);
            if (!place.line)
                continue;
            uint32_t *position = map_at(&positions, place.line);
            if (!*position) {
                vec_push(lines, line_at(arena, &files, allocation->setup.build, place));
                *position = lines.count;
            }
            uint32_t *peak = lines.items[*position - 1].pressure.peak;
            Pressure here = pressure_at(pressure, instr);
            for (Bank bank = 0; bank < BANK_COUNT; bank++)
                peak[bank] = MAX(peak[bank], here.live[bank]);
        }
    }
    map_free(&positions);
    source_files_free(&files);
    pressure_free(pressure);
    trace_seek(allocation->trace, trace_last_step(allocation->trace));
    vec_sort(lines, compare_numbers);
    return lines;
}

static void pair(LineList lists[SIDES], uint32_t first, uint32_t second)
{
    lists[0].items[first].partner = (int32_t)second;
    lists[1].items[second].partner = (int32_t)first;
}

/* The second side's positions from 1, by text; UINT32_MAX for a text that is there twice. */
static Map index_texts(const LineList *lines)
{
    Map positions = {0};
    FOR_EACH (line, *lines) {
        uint32_t *position = map_at_text(&positions, line->text, strlen(line->text));
        *position = *position ? UINT32_MAX : (uint32_t)(line - lines->items) + 1;
    }
    return positions;
}

/* Lines whose text is unique on both sides are anchors. Any other is taken to have moved as far as
 * the anchor before it, and failing that, as far as the one after. */
static void pair_lines(LineList lists[SIDES])
{
    Map texts[SIDES] = {index_texts(&lists[0]), index_texts(&lists[1])};
    Map numbers = {0};
    for (uint32_t i = 0; i < lists[1].count; i++)
        *map_at(&numbers, lists[1].items[i].pressure.number) = i + 1;
    for (uint32_t i = 0; i < lists[0].count; i++) {
        const char *text = lists[0].items[i].text;
        uint32_t other = map_get_text(&texts[1], text, strlen(text));
        if (*text && other && other != UINT32_MAX &&
            map_get_text(&texts[0], text, strlen(text)) != UINT32_MAX)
            pair(lists, i, other - 1);
    }
    for (unsigned backwards = 0; backwards < 2; backwards++) {
        uint32_t shift = 0; /* modulo 2^32 */
        for (uint32_t n = 0; n < lists[0].count; n++) {
            uint32_t i = backwards ? lists[0].count - 1 - n : n;
            const Line *line = &lists[0].items[i];
            uint32_t other = map_get(&numbers, line->pressure.number + shift);
            if (line->partner >= 0)
                shift = lists[1].items[line->partner].pressure.number - line->pressure.number;
            else if (other && lists[1].items[other - 1].partner < 0)
                pair(lists, i, other - 1);
        }
    }
    map_free(&numbers);
    map_free(&texts[0]);
    map_free(&texts[1]);
}

/* The change, weighted by the pressure itself, since the lines at the peak are those that spill. */
static uint32_t weigh_change(uint32_t a, uint32_t b)
{
    return (uint32_t)MIN((uint64_t)(MAX(a, b) - MIN(a, b)) * MAX(a, b), INT32_MAX);
}

/* Any change in vector registers matters more than one in scalar registers. Lines that one side
 * lacks come last. */
static uint64_t size_of_change(const ChangedLine *line)
{
    const uint32_t *a = line->sides[0].peak;
    const uint32_t *b = line->sides[1].peak;
    if (!line->sides[0].number || !line->sides[1].number)
        return 1;
    return map_pair(weigh_change(a[BANK_VGPR], b[BANK_VGPR]) +
                        weigh_change(a[BANK_AGPR], b[BANK_AGPR]),
                    2 * weigh_change(a[BANK_SGPR], b[BANK_SGPR]));
}

static int compare_changes(const void *left, const void *right)
{
    const ChangedLine *a = left;
    const ChangedLine *b = right;
    if (size_of_change(a) != size_of_change(b))
        return COMPARE(size_of_change(b), size_of_change(a));
    return COMPARE(map_pair(a->sides[0].number, a->sides[1].number),
                   map_pair(b->sides[0].number, b->sides[1].number));
}

void compare_pressure(AllocationComparison *comparison, Allocation *const allocations[SIDES])
{
    Arena *arena = &comparison->arena;
    LineList lists[SIDES] = {measure(arena, &comparison->sides[0], allocations[0]),
                             measure(arena, &comparison->sides[1], allocations[1])};
    pair_lines(lists);
    for (unsigned side = 0; side < SIDES && lists[0].count && lists[1].count; side++) {
        FOR_EACH (line, lists[side]) {
            ChangedLine changed = {.text = line->text};
            changed.sides[side] = line->pressure;
            if (line->partner >= 0)
                changed.sides[!side] = lists[!side].items[line->partner].pressure;
            if ((side || line->partner < 0) && size_of_change(&changed))
                vec_push_in(arena, comparison->lines, changed);
        }
    }
    vec_sort(comparison->lines, compare_changes);
    vec_free(lists[0]);
    vec_free(lists[1]);
}
