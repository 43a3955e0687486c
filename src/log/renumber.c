/* Giving the code the slot numbers of a listing. Intervals refer to entries, so every entry stays,
 * and in its order: a hole is used again where the listing wants an entry. */
#include "base/memory.h"
#include "log/printout.h"

typedef struct {
    Function *fn;
    Entry *last; /* the last that has its number */
    uint32_t holes_left;
} Renumbering;

static uint32_t number_of(const Entry *entry)
{
    return entry->points[SLOT_BASE].number;
}

/* Numbers must rise, whatever the listing says. */
static void advance(Renumbering *r, uint32_t wanted)
{
    uint32_t least = number_of(r->last) + SLOT_KINDS;
    r->last = r->last->next;
    numbering_set(r->fn, r->last, wanted == NO_NUMBER ? least : MAX(wanted, least));
}

static void take_hole(Renumbering *r, uint32_t wanted)
{
    Entry *next = r->last->next;
    if (next->instr || next->points == r->last->block->end)
        numbering_add_hole(r->fn, next);
    advance(r, wanted);
}

static void add_holes_below(Renumbering *r, uint32_t number)
{
    for (uint32_t hole = (number_of(r->last) / SLOT_SPACING + 1) * SLOT_SPACING;
         number != NO_NUMBER && hole < number && r->holes_left; hole += SLOT_SPACING) {
        take_hole(r, hole);
        r->holes_left--;
    }
}

static void reach(Renumbering *r, const Entry *entry, uint32_t number)
{
    add_holes_below(r, number);
    while (r->last->next != entry) {
        uint32_t own = number_of(r->last->next);
        advance(r, number != NO_NUMBER && own < number && !r->holes_left ? own : NO_NUMBER);
    }
    advance(r, number);
}

static void place(Renumbering *r, Instr *instr, uint32_t number)
{
    Entry *own = instr->entry && instr->entry->instr == instr ? instr->entry : NULL;
    if (instr->flags & INSTR_BUNDLED_WITH_PREV) {
        if (own)
            EDIT(r->fn, own->instr, NULL);
    } else if (own) {
        reach(r, own, number);
    } else {
        add_holes_below(r, number);
        take_hole(r, number);
        EDIT(r->fn, r->last->instr, instr);
    }
    if (instr->entry != r->last)
        EDIT(r->fn, instr->entry, r->last);
}

static void number_new_code(Importer *im, Block *block)
{
    FOR_INSTRS (instr, block) {
        Entry *own = instr->entry && instr->entry->instr == instr ? instr->entry : NULL;
        bool is_member = instr->flags & INSTR_BUNDLED_WITH_PREV;
        if (is_member && own)
            EDIT(im->fn, own->instr, NULL);
        if (is_member)
            EDIT(im->fn, instr->entry, instr->prev->entry);
        else if (!own)
            number_instr(im, instr, NUMBER_EARLY);
    }
}

static void take_numbers(Importer *im, const Printout *printout, bool has_holes)
{
    Function *fn = im->fn;
    /* Few instructions leave a hole, so a listing with more of them than letters is broken. */
    Renumbering r = {fn, (Entry *)slot_entry(fn->blocks.items[0]->start),
                     has_holes ? (uint32_t)lines_length(printout->lines) / 4 : 0};
    FOR_EACH (listed, printout->blocks) {
        for (uint32_t i = listed->first; i < listed->end; i++)
            if (printout->instrs.items[i].instr)
                place(&r, printout->instrs.items[i].instr, printout->instrs.items[i].number);
        bool is_last = listed == &vec_last(printout->blocks);
        reach(&r, slot_entry(listed->block->end),
              is_last ? number_of(r.last) + SLOT_SPACING : listed[1].number);
    }
    entries_index(im);
}

void printout_renumber(Importer *im, const Printout *printout, bool has_holes)
{
    if (printout->is_whole && printout->blocks.items[0].number != NO_NUMBER) {
        take_numbers(im, printout, has_holes);
        return;
    }
    FOR_EACH (listed, printout->blocks)
        if (listed->block)
            number_new_code(im, listed->block);
}
