#include "mir/read/assembly/disassembly.h"

#include "mir/read/assembly/expression.h"

#include <ctype.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    WORD_BYTES = 4
};

static Lines past_arrow(Lines line)
{
    line = line_trimmed(line);
    line.start += line_starts(line, "=>") ? 2 : 0;
    return line_trimmed(line);
}

/* Just past the margin's colon, or NULL. A C++ name in the brackets may hold anything. */
static const char *margin_end(Lines line)
{
    line = past_arrow(line);
    if (!line_starts(line, "0x"))
        return NULL;
    line.start += 2 + strspn(line.start + 2, HEX_DIGITS);
    if (line_starts(line, ":"))
        return line.start + 1;
    if (!line_starts(line, " <"))
        return NULL;
    for (const char *close; (close = lines_find(line, ">:")); line.start = close + 2)
        if (close[2] != ':')
            return close + 2;
    return NULL;
}

bool line_has_margin(Lines line)
{
    return margin_end(line) != NULL;
}

Lines line_code(Lines line)
{
    const char *start = margin_end(line);
    if (!start)
        return line_trimmed(line);
    line.start = start;
    /* `disassemble /r` puts the bytes first. */
    for (size_t digits;; line.start += digits) {
        line = line_trimmed(line);
        digits = strspn(line.start, HEX_DIGITS);
        if (!digits || !isblank((unsigned char)line.start[digits]))
            return line;
    }
}

bool line_address(Lines line, uint64_t *address)
{
    const char *digits = lines_find(line, "// ");
    if (margin_end(line))
        digits = past_arrow(line).start + strlen("0x");
    else if (digits)
        digits += strlen("// ");
    size_t length = digits ? strspn(digits, HEX_DIGITS) : 0;
    if (!length || (!margin_end(line) && (length < 8 || digits[length] != ':')))
        return false;
    *address = strtoull(digits, NULL, 16);
    return true;
}

bool line_is_annotation(Lines line)
{
    line = line_trimmed(line);
    return line_starts(line, "(then repeated") ||
           (isxdigit((unsigned char)*line.start) &&
            line.start[strspn(line.start, HEX_DIGITS)] == ':' && lines_find(line, " R_AMDGPU_"));
}

/* llvm-objdump prints a run of zeros as three dots after two tabs, and a short one as it decodes.
 */
bool line_is_padding(Lines line)
{
    Lines code = line_code(line);
    return line_starts(code, "s_nop 0") || line_starts(code, "s_code_end") ||
           line_starts(line, "\t\t...") || lines_find(line, ": 00000000");
}

static bool is_far_jump(Lines code)
{
    return line_starts(code, "s_setpc_") || line_starts(code, "s_set_pc_");
}

bool line_ends_flow(Lines line)
{
    Lines code = line_code(line);
    return line_starts(code, "s_endpgm") || line_starts(code, "s_branch") ||
           line_starts(code, "s_add_pc_") || is_far_jump(code);
}

static bool is_branch(Lines code)
{
    return line_starts(code, "s_branch") || line_starts(code, "s_cbranch_");
}

void branch_targets_add(NameMap *targets, Lines lines)
{
    for (Lines line; lines_take(&lines, &line);) {
        Lines code = line_trimmed(line);
        if (!is_branch(code))
            continue;
        symbol_take(&code);
        names_set(targets, symbol_take(&code), 0);
    }
}

/* The number that is operand `position`, which may be wrapped as `lit(0x10)`. */
static bool number_at(Lines code, unsigned position, int64_t *number)
{
    const char *at = lines_find(code, " ");
    for (; at && position; position--)
        at = lines_find((Lines){at + 1, code.end, 0}, ",");
    if (!at)
        return false;
    code = line_trimmed((Lines){at + 1, code.end, 0});
    if (line_starts(code, "lit(") || line_starts(code, "lit64("))
        code.start = lines_find(code, "(") + 1;
    if (!isdigit((unsigned char)code.start[*code.start == '-']))
        return false;
    *number = (int64_t)strtoull(code.start, NULL, 0);
    return true;
}

/* A branch too far for an offset reads the program counter, adds to it and jumps. */
typedef struct {
    uint64_t counter;
    bool was_read, was_moved;
} FarJump;

static void add_jump(Jumps *jumps, uint64_t from, uint64_t to)
{
    vec_push(jumps->targets, to);
    *map_at(&jumps->sources, from) = jumps->targets.count;
    *map_at(&jumps->landings, to) = 1;
}

/* The distance counts from the end of the instruction, whose literal takes one word or two. */
static unsigned size_of_add(Lines code, int64_t distance)
{
    bool is_long = lines_find(code, "lit64(") || distance != (int32_t)distance;
    return (is_long ? 3 : 2) * WORD_BYTES;
}

/* The operand counts words from the next instruction. One too large for that is an address. */
static uint64_t branch_target(uint64_t address, int64_t operand)
{
    return operand > UINT16_MAX ? (uint64_t)operand
                                : address + (uint64_t)(((int16_t)operand + 1) * WORD_BYTES);
}

static void follow(Jumps *jumps, FarJump *far, Lines code, uint64_t address)
{
    int64_t number = 0;
    if (is_branch(code)) {
        if (number_at(code, 0, &number))
            add_jump(jumps, address, branch_target(address, number));
    } else if (line_starts(code, "s_add_pc_") && number_at(code, 0, &number)) {
        add_jump(jumps, address, address + size_of_add(code, number) + (uint64_t)number);
    } else if (line_starts(code, "s_getpc_") || line_starts(code, "s_get_pc_")) {
        *far = (FarJump){address + WORD_BYTES, true, false};
    } else if (far->was_read && !far->was_moved && line_starts(code, "s_add_") &&
               number_at(code, 2, &number)) {
        /* A relocation leaves 0 there. */
        *far = (FarJump){far->counter + (uint64_t)(int32_t)number, number != 0, true};
    } else if (is_far_jump(code) || line_starts(code, "s_swap")) {
        if (is_far_jump(code) && far->was_read && far->was_moved && !lines_find(code, "s[30:31]") &&
            far->counter > jumps->first && far->counter <= jumps->last)
            add_jump(jumps, address, far->counter);
        *far = (FarJump){0};
    }
}

Jumps jumps_find(Lines function)
{
    Jumps jumps = {0};
    uint64_t address = 0;
    for (Lines rest = function, line; lines_take(&rest, &line);) {
        if (!line_address(line, &address))
            continue;
        jumps.first = jumps.has_addresses ? jumps.first : address;
        jumps.last = address;
        jumps.has_addresses = true;
        jumps.has_margins |= line_has_margin(line);
    }
    FarJump far = {0};
    for (Lines line; jumps.has_addresses && lines_take(&function, &line);)
        if (line_address(line, &address))
            follow(&jumps, &far, line_code(line), address);
    return jumps;
}

void jumps_free(Jumps *jumps)
{
    map_free(&jumps->sources);
    map_free(&jumps->landings);
    vec_free(jumps->targets);
}

bool jumps_target(const Jumps *jumps, uint64_t address, uint64_t *target)
{
    uint32_t position = map_get(&jumps->sources, address);
    if (position)
        *target = jumps->targets.items[position - 1];
    return position != 0;
}

bool jumps_land_at(const Jumps *jumps, uint64_t address)
{
    return map_get(&jumps->landings, address) != 0;
}
