/* On GFX10 and GFX11 an image instruction may name each address register on its own, at the price
 * of a longer encoding. This pass moves the addresses into consecutive VGPRs where it can.
 * In LLVM: GCNNSAReassign. */
#include "alloc/matrix.h"
#include "alloc/passes/passes.h"
#include "alloc/registers.h"
#include "alloc/select.h"
#include "base/memory.h"
#include "target/occupancy.h"

enum {
    MOST_ADDRESSES = 16
};

typedef struct {
    const Instr *instr;
    Vreg *addresses[MOST_ADDRESSES];
    unsigned count;
    bool settled; /* its addresses are consecutive, and must stay so */
} Image;

typedef struct {
    Allocator *a;
    VEC(Image) images; /* those whose addresses may move, in layout order */
    unsigned vgpr_limit;
} Mover;

/* Whether moving it would cost a copy that now vanishes, or defy an implicit operand. */
static bool is_anchored(const Allocator *a, const Vreg *vreg)
{
    const Instr *only_def = NULL;
    bool several_defs = false;
    FOR_MENTIONS (op, a->fn, vreg->reg) {
        const Instr *instr = op->instr;
        if (operand_is_def(op)) {
            several_defs |= only_def && only_def != instr;
            only_def = instr;
        } else if (op->flags & OPERAND_IMPLICIT ||
                   (instr_is(instr, OP_COPY) && instr->operands[0].reg == vreg->phys)) {
            return true;
        }
    }
    return only_def && !several_defs && instr_is(only_def, OP_COPY) &&
           only_def->operands[1].reg == vreg->phys;
}

static Vreg *movable_address(const Allocator *a, const Operand *op)
{
    if (!reg_is_virtual(op->reg) || op->subreg)
        return NULL;
    Vreg *vreg = vreg_of(a, op->reg);
    bool is_whole = vreg_is_assigned(vreg) && vreg->rc->bits == 32 && vreg->original == vreg->reg;
    return is_whole && !is_anchored(a, vreg) ? vreg : NULL;
}

static bool is_consecutive(const Image *image)
{
    for (unsigned i = 1; i < image->count; i++)
        if (image->addresses[i]->phys != image->addresses[0]->phys + i)
            return false;
    return true;
}

static void add_if_movable(Mover *mover, const Instr *instr)
{
    unsigned first = 0;
    Image image = {.instr = instr, .count = opcode_image_addresses(instr->opcode, &first)};
    if (!image.count || image.count > MOST_ADDRESSES || first + image.count > instr->operand_count)
        return;
    for (unsigned i = 0; i < image.count; i++) {
        image.addresses[i] = movable_address(mover->a, &instr->operands[first + i]);
        if (!image.addresses[i])
            return;
    }
    image.settled = is_consecutive(&image);
    vec_push(mover->images, image);
}

static bool repeats_an_address(const Image *image)
{
    for (unsigned i = 0; i < image->count; i++)
        for (unsigned j = 0; j < i; j++)
            if (image->addresses[i] == image->addresses[j])
                return true;
    return false;
}

static void lift_addresses(Allocator *a, const Image *image)
{
    for (unsigned i = 0; i < image->count; i++)
        if (vreg_is_assigned(image->addresses[i]))
            matrix_unassign(a, image->addresses[i]);
}

/* A shorter encoding is not worth the first use of a callee-saved register. */
static bool run_is_on_offer(Allocator *a, Reg first, unsigned count)
{
    for (Reg phys = first; phys < first + count; phys++)
        if (phys_is_reserved(a, phys) || is_untouched_callee_saved(a, phys))
            return false;
    return true;
}

static bool run_is_free(Allocator *a, const Image *image, Reg first)
{
    for (unsigned i = 0; i < image->count; i++)
        if (!matrix_is_free(a, image->addresses[i], first + i))
            return false;
    return true;
}

/* The start of the lowest run that is on offer, from VGPR `*index` on; or REG_NONE. */
static Reg next_run(const Mover *mover, const Image *image, unsigned *index)
{
    while (*index + image->count <= mover->vgpr_limit) {
        Reg first = phys_tuple(BANK_VGPR, (*index)++, 1);
        if (run_is_on_offer(mover->a, first, image->count))
            return first;
    }
    return REG_NONE;
}

/* Where the addresses are live. An undefined one counts only if it is the first, as in LLVM. */
static Segment address_span(const Image *image)
{
    Segment span = {.start = instr_slot(image->instr), .end = instr_slot(image->instr)};
    for (unsigned i = 0; i < image->count; i++) {
        const Range *range = &image->addresses[i]->interval->main;
        if (range_is_empty(range))
            continue;
        span.start = i ? slot_min(span.start, range_start(range)) : range_start(range);
        span.end = i ? slot_max(span.end, range_end(range)) : range_end(range);
    }
    return span;
}

static bool scatters_another(const Mover *mover, const Image *image)
{
    Segment span = address_span(image);
    const Image *other = image;
    while (other > mover->images.items && !slot_before(instr_slot(other[-1].instr), span.start))
        other--;
    const Image *end = mover->images.items + mover->images.count;
    for (; other < end && slot_before(instr_slot(other->instr), span.end); other++)
        if (other->settled && !is_consecutive(other))
            return true;
    return false;
}

static void explain(const Mover *mover, const Image *image, Reg first)
{
    Recorder *recorder = &mover->a->recorder;
    record_remark(recorder, (Remark){.kind = REMARK_IMAGE,
                                     .figures = {image->instr->block->label, image->count},
                                     .name = image->instr->opcode->name});
    if (!first)
        record_remark(recorder, REMARK(REMARK_IMAGE_NO_RUN, mover->vgpr_limit));
    else if (image->settled)
        record_remark(recorder, REMARK(REMARK_IMAGE_MOVED, first));
    else
        record_remark(recorder, REMARK(REMARK_IMAGE_CONFLICT, first));
}

static void gather_addresses(Mover *mover, Image *image)
{
    Allocator *a = mover->a;
    unsigned index = 0;
    Reg first = next_run(mover, image, &index);
    if (!first)
        return;
    Reg homes[MOST_ADDRESSES] = {0};
    for (unsigned i = 0; i < image->count; i++)
        homes[i] = image->addresses[i]->phys;

    record_break(&a->recorder);
    lift_addresses(a, image);
    while (first && !run_is_free(a, image, first))
        first = next_run(mover, image, &index);
    for (unsigned i = 0; first && i < image->count; i++)
        matrix_assign(a, image->addresses[i], first + i);
    image->settled = first && !scatters_another(mover, image);
    if (!image->settled) {
        lift_addresses(a, image);
        for (unsigned i = 0; i < image->count; i++)
            matrix_assign(a, image->addresses[i], homes[i]);
    }
    explain(mover, image, first);
    record_step(&a->recorder, STEP_RECOLOUR, RECOLOUR_IMAGE, image->addresses[0],
                image->settled ? first : REG_NONE);
}

/* Moving addresses must not cost a wave. */
static unsigned vgpr_limit(const Function *fn)
{
    unsigned waves = fn->info.occupancy;
    if (!waves)
        waves = occupancy_by_lds(&fn->subtarget, &fn->attributes, fn->info.lds_size);
    return MIN(fn->budget.registers[BANK_VGPR], occupancy_max_vectors(&fn->subtarget, waves));
}

void gather_image_addresses(Allocator *a)
{
    const Function *fn = a->fn;
    if (fn->subtarget.generation != 10 && fn->subtarget.generation != 11)
        return;
    Mover mover = {.a = a, .vgpr_limit = vgpr_limit(fn)};
    FOR_BLOCKS (block, fn)
        FOR_BUNDLES (instr, block)
            add_if_movable(&mover, instr);
    matrix_forget_answers(a);
    FOR_EACH (image, mover.images) {
        image->settled = image->settled || is_consecutive(image);
        if (!image->settled && !repeats_an_address(image))
            gather_addresses(&mover, image);
    }
    vec_free(mover.images);
}
