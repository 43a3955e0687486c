/* The state of importing one function, and what the parts of that work share.
 *
 * A function here that takes `Lines at` is handed the rest of the line in hand, after the words by
 * which it was chosen. It returns false if it does not understand that. */
#ifndef REGSCOPE_LOG_IMPORTER_H
#define REGSCOPE_LOG_IMPORTER_H

#include "analysis/intervals.h"
#include "log/index.h"
#include "mir/edit.h"
#include "mir/numbering.h"
#include "mir/read/fragments.h"
#include "trace/record.h"

typedef VEC(Vreg *) Registers;

/* What the open step is doing, which decides whose `assigning` and `unassigning` lines follow. */
typedef enum {
    DOING_NOTHING,
    DOING_EVICTION,
    DOING_SPLIT,
    DOING_SPILL,
    DOING_TRY,     /* of last-chance recolouring */
    DOING_UNDO,    /* of such a try */
    DOING_MOVE,    /* up to the next assignment */
    DOING_TIDYING, /* of the stores, at the end of a round */
    DOING_WWM,     /* the pass that places whole-wave values */
} Doing;

/* What the log says of a register before it says what becomes of it. */
typedef struct {
    Vreg *vreg;
    Lines interval;
    bool is_nested; /* within a last-chance try */
    bool knows_stage;
    Reg hints[32];
    uint32_t hint_count;
    Reg missed_hint;
    StepId cleared_by;
    Reg cleared;

    float isolation_cost;
    RegionNote cheapest[2];
    uint32_t regions_refused;
    WindowNote window;
    bool by_instructions;
} Selection;

/* A def that a split has inserted. The log shows it later if it is a copy, and never otherwise. */
typedef struct {
    Instr *instr;
    Slot probe; /* where the parent has its value */
    bool leaves;
    Placement why;
    bool is_shown;
} SplitDef;

/* What a region split plans for one block. */
typedef struct {
    Block *block;
    Slot leave_before, enter_after; /* where the planned register is taken; or NULL */
    uint32_t in, out;               /* the products that are live on entry and on exit */
} Row;

/* The split or spill under way. */
typedef struct {
    Vreg *parent;
    uint32_t first_new; /* the position of its first register */
    bool has_products;

    SplitKind kind;
    VEC(SplitDef) defs;
    uint32_t named_defs; /* how many of those need no more thought */
    Map def_of;          /* by Instr.id: a position in `defs`, from 1 */
    Regs planned;        /* by product: the register that its region was chosen for */
    Row row;
    VEC(Block *) hoists; /* where copies to the complement may be merged */
    uint32_t complement; /* its number */
    Map piece_at;        /* from the number of a slot to that of the product which begins there */

    Registers members; /* those that a spill takes out of the code */
    Vreg *member;
    int32_t slot;
    Instr *rewritten; /* the last user */
} Edit;

typedef struct {
    const ImportRequest *request;
    const Run *run;
    Function *fn;
    Recorder recorder;
    Imported *result;
    Fragments *fragments;
    Liveness *liveness;
    Text scratch;
    VEC(const Instr *) partners; /* by Instr.id, while a block is paired with its listing */

    Lines line, rest; /* the one in hand, and what follows it in its part of the run */
    Lines step_start;

    Map entry_positions; /* by number: a position in `entries`, from 1; it may be out of date */
    VEC(Entry *) entries;

    Doing doing;
    Selection selection;
    Registers tries; /* the registers that are at their last chance, outermost first */
    Reg tried;       /* the register of the try that comes next */
    float hint_costs[2];
    bool weighs_hints;
    Edit edit;
    Registers separated; /* since the selection began; their other parts are named later */
    Instrs remat_sources;
    uint32_t stores_removed, stores_hoisted;
    Map turns; /* from a register's number and how often it was queued, to a line number */
} Importer;

/* ---- steps.c ---- */

/* Ends the open step, if there is one, just before the line in hand. */
void step_end(Importer *im);
/* Does that, and opens another. */
void step_begin(Importer *im, Doing doing, StepKind kind, unsigned variant, const Vreg *vreg,
                Reg phys);
/* Names and ends a step whose work is done already. */
void step_of_pass(Importer *im, PassKind pass, Lines lines);
void meet_unknown_line(Importer *im);
/* The log speaks of code that the importer does not have. */
void lose_track(Importer *im);
/* NULL unless the text goes on with the `%N` of a register that has a class. */
Vreg *scan_vreg(Importer *im, Lines *at);
Block *scan_block(Importer *im, Lines *at);
void vreg_assign(Importer *im, Vreg *vreg, Reg phys);
void vreg_unassign(Importer *im, Vreg *vreg);
void vreg_set_fate(Importer *im, Vreg *vreg, Fate fate);
/* After a pass: gives each register that has entered or left the code the fate that goes with it.
 */
void settle_registers(Importer *im);

/* ---- slots.c ---- */

void entries_index(Importer *im);
/* NULL if the text does not go on with a slot, or there is none of that number. */
Slot scan_known_slot(Importer *im, Lines *at);
Entry *entry_numbered(const Importer *im, uint32_t number);
/* Where an instruction may go to get `number`: after any of `found`. Returns how many there are. */
uint32_t entries_before_new(const Importer *im, uint32_t number, const Entry *found[2]);
/* What follows the entry's instruction, or begins its block; NULL at the block's end. */
Instr *instr_after_entry(const Entry *entry);
void number_instr(Importer *im, Instr *instr, NumberingSide side);

/* ---- intervals.c ---- */

/* `%N [16r,32r:0) ... weight:1.0`. The register gets that interval and weight. */
Vreg *read_interval(Importer *im, Lines at);
void read_dumped_intervals(Importer *im, Lines lines);
/* `[16r,32r:0) 0@x`, after the number of a stack slot. */
void read_lifetime(Importer *im, FrameObject *object, Lines at);
/* For a register whose interval the log does not give. */
void compute_interval(Importer *im, Vreg *vreg);
void compute_fixed_ranges(Importer *im);

/* ---- code.c ---- */

/* In no block; NULL if it is not understood. */
Instr *read_logged_instr(Importer *im, Lines text);
void code_add(Importer *im, Instr *instr, Block *block, Instr *before);
void code_explain(Importer *im, const Instr *instr, Placement why);
void code_drop(Importer *im, Instr *instr);
void code_swap(Importer *im, Instr *old, Instr *replacement);
/* Gives `ours` the opcode and operands of `theirs`. Returns whether more than flags changed. */
bool code_update(Importer *im, Instr *ours, const Instr *theirs);
/* The member of the bundle at `slot` that `theirs` is another form of, or NULL. */
Instr *find_counterpart(Slot slot, const Instr *theirs);

/* ---- decisions.c, choices.c and reasons.c ---- */

/* Follows the lines of Importer.rest, to their end or to a crash. */
void follow_decisions(Importer *im);
/* The same for what other passes print between the rounds. */
void follow_aftermath(Importer *im);
/* Whether the line in hand tells of a crash, which then ends the import. */
bool meet_crash(Importer *im);
void find_turns(Importer *im);
void selection_end(Importer *im);
void keep_for_whole_wave(Importer *im, Vreg *vreg, Reg phys);

bool meet_selection(Importer *im, Lines at);
bool meet_nested_selection(Importer *im, Lines at);
bool meet_enqueuing(Importer *im, Lines at);
bool meet_new_interval(Importer *im, Lines at);
bool meet_unused(Importer *im, Lines at);
bool meet_assignment(Importer *im, Lines at);
bool meet_unassignment(Importer *im, Lines at);
bool meet_eviction(Importer *im, Lines at);
bool meet_requeue(Importer *im, Lines at);
bool meet_last_chance(Importer *im, Lines at);
bool meet_try(Importer *im, Lines at);
bool meet_failed_try(Importer *im, Lines at);
bool meet_error(Importer *im, Lines at);
bool meet_hint_search(Importer *im, Lines at);

bool meet_hints(Importer *im, Lines at);
bool meet_missed_hint(Importer *im, Lines at);
bool meet_stage(Importer *im, Lines at);
bool meet_isolation_cost(Importer *im, Lines at);
bool meet_candidate(Importer *im, Lines at);
bool meet_best_window(Importer *im, Lines at);
bool meet_old_cost(Importer *im, Lines at);
bool meet_new_cost(Importer *im, Lines at);
/* Records why the open step went as it did, as far as the log has said. */
void note_reasons(Importer *im);

/* ---- split.c, spill.c and edit.c ---- */

void edit_begin(Importer *im, Doing doing, Vreg *parent, SplitKind kind);
void edit_end(Importer *im);
void edit_free(Edit *edit);
/* Makes the registers that have just appeared pieces of `parent`. */
void adopt_registers(Importer *im, const Vreg *parent);
/* The def of the value that the original of `vreg` has at `slot`, or NULL. */
Instr *original_def(const Importer *im, const Vreg *vreg, Slot slot);
/* `interval` is that of `part`, a register that no instruction has named yet. */
void take_component(Importer *im, Vreg *part, Lines interval);

bool meet_region(Importer *im, Lines at);
bool meet_instruction_split(Importer *im, Lines at);
bool meet_row(Importer *im, Lines at);
bool meet_enter_before(Importer *im, Lines at);
bool meet_enter_after(Importer *im, Lines at);
bool meet_enter_at_end(Importer *im, Lines at);
bool meet_leave_before(Importer *im, Lines at);
bool meet_leave_after(Importer *im, Lines at);
bool meet_leave_at_top(Importer *im, Lines at);
bool meet_hoisted_copy(Importer *im, Lines at);
bool meet_removed_copy(Importer *im, Lines at);
bool meet_pieces(Importer *im, Lines at);
bool meet_renaming(Importer *im, Lines at);
void split_name_defs(Importer *im);
/* These two return false if the log stops before the edit is complete. */
bool split_finish(Importer *im, bool is_cut);
bool spill_finish(Importer *im, bool is_last);
void split_note_assertion(Importer *im);

bool meet_spill(Importer *im, Lines at);
bool meet_original(Importer *im, Lines at);
bool meet_snippet(Importer *im, Lines at);
bool meet_slot(Importer *im, Lines at);
bool meet_member(Importer *im, Lines at);
bool meet_code_before_use(Importer *im, Lines at);
bool meet_user(Importer *im, Lines at);
bool meet_store(Importer *im, Lines at);
bool meet_early_store(Importer *im, Lines at);
bool meet_folded(Importer *im, Lines at);
bool meet_own_access(Importer *im, Lines at);

bool meet_components(Importer *im, Lines at);
bool meet_inflation(Importer *im, Lines at);
bool meet_shrunk(Importer *im, Lines at);
bool meet_dead_def(Importer *im, Lines at);
bool meet_tidying(Importer *im, Lines at);
bool meet_hoisted_stores(Importer *im, Lines at);
void remove_remat_sources(Importer *im);

static inline bool operand_is_kept_for_remats(const Operand *op)
{
    return op->flags & OPERAND_DEAD && instr_has(op->instr, OPCODE_REMATERIALISABLE);
}

/* ---- rewrite.c and fast.c ---- */

/* False if the log does not have all of it; nothing is changed then. */
bool follow_rewriter(Importer *im);
/* The pass for whole-wave values puts their registers into the code itself. */
void rewrite_whole_wave_values(Importer *im);
void rewrite_by_assignments(Importer *im);
void follow_fast_run(Importer *im);

#endif
