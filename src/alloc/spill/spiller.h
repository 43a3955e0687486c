/* What the parts of one spill share.
 * In LLVM: InlineSpiller. */
#ifndef REGSCOPE_ALLOC_SPILL_SPILLER_H
#define REGSCOPE_ALLOC_SPILL_SPILLER_H

#include "alloc/spill/slot_access.h"
#include "alloc/spill/spill.h"
#include "base/map.h"

typedef struct {
    Allocator *a;
    Vreg *original;
    /* The register, then its snippets: short siblings that exist only to be copied to or from it,
     * and gain nothing by staying in a register. */
    Vregs members;
    Map inner_copies; /* by Instr.id: the copies between members */
    Instrs dead;
    Range *lifetime; /* of the family's slot, ready for editing */
} Spill;

/* One value of one register. */
typedef struct {
    const Vreg *vreg;
    ValueId value;
} Held;

typedef VEC(Held) HeldValues;

/* How a bundle treats one register. */
typedef struct {
    bool reads;
    bool tied; /* what it reads and what it writes must be one register */
} Access;

Access bundle_access(const Instr *first, Reg reg);
/* The other side, if this is a lone copy to or from `reg` with the same index on both sides. */
Reg plain_copy_partner(const Instr *instr, Reg reg);
/* The register, if it belongs to the family; else NULL. */
Vreg *spill_sibling(const Spill *spill, Reg reg);

static inline bool is_inner_copy(const Spill *spill, const Instr *instr)
{
    return map_get(&spill->inner_copies, instr->id);
}

/* The bundle of `*at`, or NULL at the list's end. `*at` moves on to the next bundle's operand. */
static inline Instr *take_user(Operand **at)
{
    Instr *user = *at ? bundle_first((*at)->instr) : NULL;
    *at = *at ? mention_after_bundle(*at) : NULL;
    return user;
}

/* `user` is the first member of each bundle that mentions `vreg`, in list order. The body may
 * rename or remove that bundle's operands. */
#define FOR_USERS(user, vreg)                                                                      \
    for (Operand *user##_at = (vreg)->mentions; user##_at; user##_at = NULL)                       \
        for (Instr *user = take_user(&user##_at); user; user = take_user(&user##_at))

/* Puts a remat before each read where it can. Members that are then unused leave `members`. */
void spill_rematerialise(Spill *spill);
void spill_around_uses(Spill *spill, Vreg *member);

/* Keeps a store of the original's value for spiller_tidy. */
void remember_store(Allocator *a, const Vreg *original, Instr *store);

#endif
