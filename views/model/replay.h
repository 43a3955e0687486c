/* One function as it is open in the explorer: allocated, checked, and sought to a step. */
#ifndef REGSCOPE_VIEWS_MODEL_REPLAY_H
#define REGSCOPE_VIEWS_MODEL_REPLAY_H

#include "analysis/pressure.h"
#include "replay/allocation.h"
#include "views/model/lines.h"
#include "views/model/listing.h"
#include "views/model/short_names.h"

/* What a whole allocation came to. */
typedef enum {
    TOTAL_ERRORS,
    TOTAL_SPILLS,
    TOTAL_SPLITS,
    TOTAL_EVICTIONS,
    TOTAL_STORES,
    TOTAL_RELOADS,
    TOTAL_REMATS,
    TOTAL_COPIES,
    TOTAL_LANES,
    TOTAL_WARNINGS,
    TOTAL_STEPS,
    TOTAL_KINDS,
} Total;

const char *total_name(Total total); /* "spills" */

/* What can be said of a virtual register even before the step that makes it. */
typedef struct {
    Reg parent;
    StepId step;
    uint32_t label;
} Birth;

typedef struct Replay {
    Allocation *allocation;
    /* Short for the allocation's own; the findings are empty if it was not checked. */
    Setup setup;
    Function *fn;
    Trace *trace;
    const Findings *findings;
    Resources resources; /* of the last step */
    ExecMap *exec;
    PressureMap *pressure; /* only its live counts are kept up to date */
    Listing listing;
    uint32_t listed_version;       /* the one of `code_versions` that the listing shows */
    Range spilled;                 /* at a spill, its register's range as it was before */
    struct ReservedMemo *reserved; /* filled when it is asked for; see replay_reserved */
    ShortNames *short_names;       /* likewise; see replay_short_names */
    uint32_t totals[TOTAL_KINDS];
    SourceIndex source;
    bool shows_debug; /* the listing has the debug instructions too */

    /* Indexes that hold for all steps. */
    Arena arena;
    uint32_t instr_limit, vreg_limit; /* above every id and index that ever exists */
    uint32_t longest_listing;         /* of the first step and the last */
    uint32_t *code_versions;          /* by step; equal where the instructions are the same */
    Birth *births;                    /* by register index */
    Numbers *register_steps;          /* by register index: those that touch it, ascending */
    const Finding **instr_findings;   /* by instruction id: the gravest that blames it, or NULL */
    const Finding **block_findings;   /* by block, likewise */
    const char ***part_texts;         /* by finding and part: its instruction at the last step */
    bool *restoring_blocks;           /* by block: whether it restores exec */
} Replay;

/* Only parses. NULL after an error. */
Replay *replay_load(const Setup *setup, Diag *diag);
/* Allocates, checks and indexes it, and leaves it at step 0. */
void replay_run(Replay *replay, const Progress *progress, Diag *diag);
void replay_free(Replay *replay);

void replay_seek(Replay *replay, StepId step);
void replay_show_debug(Replay *replay, bool shown);

static inline bool replay_has_lines(const Replay *replay)
{
    return replay->source.instr_places && replay->source.report->place.line;
}

static inline const Step *replay_step(const Replay *replay)
{
    return &replay->trace->steps.items[replay->trace->position];
}

static inline uint32_t snapshot_count(const Replay *replay)
{
    return setup_snapshot_count(&replay->setup);
}

static inline const Finding *replay_finding_at(const Replay *replay, const Instr *instr)
{
    return replay->instr_findings[instr->id];
}

static inline const Birth *replay_birth(const Replay *replay, Reg reg)
{
    return &replay->births[vreg_index(reg)];
}

/* As from reserved_compute, at the current step. */
const uint8_t *replay_reserved(const Replay *replay);
/* NULL unless `reg` is a virtual register that exists at this step. */
const Vreg *replay_vreg(const Replay *replay, Reg reg);
/* `%7` or `v[2:3]`. It also takes a register that a later step makes. */
RegName replay_name(const Replay *replay, Reg reg);
/* Where a virtual register is or was live, or where the code keeps a value in a physical one.
 * NULL if nowhere. */
const Range *replay_range(const Replay *replay, Reg reg);
/* Its physical register at this step, or REG_NONE. */
Reg vreg_location(const Vreg *vreg);
/* BANK_SPECIAL if it has none with a budget. */
Bank replay_bank(const Replay *replay, Reg reg);
/* How many registers of the bank the allocator may choose from. */
unsigned replay_budget(const Replay *replay, Bank bank);
const char *bank_name(Bank bank);   /* "vgpr" */
const char *bank_plural(Bank bank); /* "VGPRs" */

/* Whether `reg` is `ancestor` or was cut from it. */
bool replay_descends_from(const Replay *replay, Reg reg, Reg ancestor);
/* The register of the input that `reg` is or was cut from; REG_NONE if there is none. */
Reg replay_input_ancestor(const Replay *replay, Reg reg);

#endif
