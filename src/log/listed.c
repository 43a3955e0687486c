#include "log/listed.h"

#include <ctype.h>

bool is_debug_instr(Lines text)
{
    return scan(&text, "DBG_");
}

static bool read_heading(Lister *lister, Lines text, uint32_t number)
{
    if (lister->before_heading && !scan(&text, lister->before_heading))
        return false;
    Lines rest = text = line_trimmed(text);
    if (!scan(&rest, "bb.") || !scan_number(&rest, &lister->label) || text.end[-1] != ':')
        return false;
    lister->text = text;
    lister->number = number;
    lister->in_block = true;
    lister->has_numbers = number != NO_NUMBER;
    lister->in_bundle = lister->after_brace = false;
    return true;
}

/* What follows a bundle has its number on the line of the closing brace. */
static ListedKind read_instr(Lister *lister, uint32_t number)
{
    if (is_debug_instr(lister->text))
        return LISTED_NOTHING;
    if (lister->has_numbers && number == NO_NUMBER && !lister->in_bundle && !lister->after_brace)
        return LISTED_FOREIGN;
    if (!lister->after_brace)
        lister->number = number;
    lister->after_brace = false;
    lister->bundled = lister->in_bundle;
    if (lister->text.end[-1] == '{') {
        lister->in_bundle = true;
        lister->text.end--;
    }
    return LISTED_INSTR;
}

static ListedKind read_in_block(Lister *lister, Lines line, uint32_t number)
{
    static const char *const ends[] = {">", "Begin Regs:", NULL};
    Lines text = lister->text;
    if (line_starts_one_of(line, ends)) {
        lister->in_block = false;
        return LISTED_END;
    }
    if (scan(&text, "; predecessors:") || scan(&text, "successors:"))
        return LISTED_EDGES;
    if (scan(&text, "liveins:"))
        return LISTED_LIVE_INS;
    if (text.start == line.start)
        return LISTED_FOREIGN;
    if (!lister->in_bundle || !scan(&text, "}"))
        return read_instr(lister, number);
    lister->number = number;
    lister->in_bundle = false;
    lister->after_brace = true;
    return LISTED_BRACE;
}

ListedKind lister_read(Lister *lister, Lines line)
{
    Lines text = line;
    uint32_t number = NO_NUMBER;
    if (line_trimmed(line).start == line.start)
        scan_slot(&text, &number);
    text = line_trimmed(text);
    while (text.end > text.start && text.end[-1] == ' ')
        text.end--;
    if (lines_are_empty(text))
        return LISTED_NOTHING;
    /* MIR that the compiler writes after its log has headings too, but indents them. */
    if (!isblank((unsigned char)*line.start) && read_heading(lister, text, number))
        return LISTED_HEADING;
    lister->text = text;
    if (lister->in_block)
        return read_in_block(lister, line, number);
    return line_starts(text, "fi#") ? LISTED_FRAME : LISTED_FOREIGN;
}
