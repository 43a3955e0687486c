/* Lowering SGPR spills. A scalar register cannot be stored to scratch memory directly, so each word
 * of a slot gets one lane of a VGPR, its carrier. Lanes are handed out in layout order and never
 * reused.
 * In LLVM: SILowerSGPRSpills and SIRegisterInfo::spillSGPR. */
#include "alloc/passes/sgpr_spills.h"

#include "alloc/passes/passes.h"
#include "alloc/registers.h"
#include "alloc/rewrite/rewrite.h"
#include "base/memory.h"

/* Callee saves go to physical carriers, and all other slots to virtual ones. */
typedef struct {
    Regs carriers;
    uint32_t lanes_taken;
    Remarks slots;
} Supply;

/* A virtual carrier, and a point that dominates its accesses so far. */
typedef struct {
    Reg reg;
    Position point;
} FirstDef;

typedef struct {
    Allocator *a;
    Supply physical, virtual;
    VEC(FirstDef) first_defs;
    uint32_t left_in_memory;
} Lowering;

static Reg take_physical_carrier(Allocator *a)
{
    Function *fn = a->fn;
    for (unsigned index = fn->budget.registers[BANK_VGPR]; index-- > 0;) {
        Reg phys = phys_tuple(BANK_VGPR, index, 1);
        if (!phys || !phys_is_untouched(a, phys) || reg_is_wwm(fn, phys))
            continue;
        regs_edit_add(fn, &fn->info.wwm_reserved, phys);
        regs_edit_add(fn, &fn->info.spill_phys_vgprs, phys);
        FOR_BLOCKS (block, fn)
            block_add_live_ins(fn, block, &(LiveIn){phys, LANES_ALL}, 1);
        return phys;
    }
    return REG_NONE;
}

static Reg take_virtual_carrier(Lowering *lowering)
{
    Vreg *carrier = vreg_new(lowering->a->fn, class_named("vgpr_32"));
    carrier->wwm = true;
    vec_push(lowering->first_defs, (FirstDef){.reg = carrier->reg});
    return carrier->reg;
}

static void list_slot(Supply *supply, const FrameObject *object)
{
    const SpillLane *first = object->lanes.items;
    if (reg_is_physical(object->owner))
        vec_push(supply->slots,
                 REMARK(REMARK_SAVE_IN_LANE, object->owner, first->lane, first->carrier));
    else if (object->lanes.count == 1)
        vec_push(supply->slots,
                 REMARK(REMARK_SLOT_IN_LANE, object->label, first->lane, first->carrier));
    else
        vec_push(supply->slots, REMARK(REMARK_SLOT_IN_LANES, object->label, object->lanes.count,
                                       first->lane, first->carrier));
}

/* Only a callee save can fail to get its lane, and it needs just one. */
static bool give_lanes(Lowering *lowering, FrameObject *object, uint32_t count)
{
    Function *fn = lowering->a->fn;
    bool is_callee_save = reg_is_physical(object->owner);
    Supply *supply = is_callee_save ? &lowering->physical : &lowering->virtual;
    SpillLane *lanes = ARENA_ARRAY(&fn->arena, SpillLane, count);
    for (uint32_t i = 0; i < count; i++, supply->lanes_taken++) {
        uint32_t lane = supply->lanes_taken % fn->subtarget.wave_size;
        if (lane == 0) {
            Reg carrier = is_callee_save ? take_physical_carrier(lowering->a)
                                         : take_virtual_carrier(lowering);
            if (!carrier)
                return false;
            vec_push(supply->carriers, carrier);
        }
        lanes[i] = (SpillLane){vec_last(supply->carriers), (uint8_t)lane};
    }
    EDIT_ITEMS(fn, object->lanes, lanes, count);
    EDIT(fn, object->dead, true);
    list_slot(supply, object);
    return true;
}

static Reg word_of(Reg phys, unsigned word)
{
    return phys_word_count(phys) == 1 ? phys : phys_part(phys, subreg_of_words(word, 1));
}

/* The implicit operands of a tuple's first and last pieces keep the whole of it defined and live,
 * even if some of its words hold nothing. */
static Instr *build_piece(Function *fn, const Instr *pseudo, unsigned word, SpillLane lane)
{
    const Operand *data = &pseudo->operands[0];
    unsigned words = phys_word_count(data->reg);
    bool saves = operand_is_use(data);
    unsigned killed = word == words - 1 ? data->flags & OPERAND_KILLED : 0;
    Reg part = word_of(data->reg, word);

    Operand operands[6];
    unsigned count = 0;
    operands[count++] = operand_reg(saves ? lane.carrier : part, 0, OPERAND_DEF);
    operands[count++] = operand_reg(saves ? part : lane.carrier, 0, killed);
    operands[count++] = operand_imm(lane.lane);
    if (saves)
        operands[count++] = operand_reg(lane.carrier, 0, 0);
    if (words > 1 && word == 0)
        operands[count++] = operand_reg(data->reg, 0, OPERAND_DEF | OPERAND_IMPLICIT);
    if (words > 1 && saves && (word == 0 || word == words - 1))
        operands[count++] = operand_reg(data->reg, 0, OPERAND_IMPLICIT | killed);
    operands[saves].was = data->was;

    KnownOpcode opcode = saves ? OP_SI_SPILL_S32_TO_VGPR : OP_SI_RESTORE_S32_FROM_VGPR;
    Instr *piece = instr_new(fn, opcode_known(opcode), operands, count);
    piece->suffix = pseudo->suffix;
    piece->flags = pseudo->flags & INSTR_BB_PROLOG;
    if (saves)
        operands_tie(piece, 0, 3);
    return piece;
}

/* The first piece of a save takes over the pseudo's slot index, but the last of a restore.
 * Returns the first piece. */
static Instr *expand(Allocator *a, Instr *pseudo, const FrameObject *object)
{
    bool saves = operand_is_use(&pseudo->operands[0]);
    unsigned words = phys_word_count(pseudo->operands[0].reg);
    InstrRole role = saves ? ROLE_LANE_WRITE : ROLE_LANE_READ;
    Position where = saves ? position_after(pseudo) : position_before(pseudo);
    Instr *first = NULL;
    for (unsigned word = 0; word < words; word++) {
        Instr *piece = build_piece(a->fn, pseudo, word, object->lanes.items[word]);
        if (word == (saves ? 0 : words - 1)) {
            code_replace(a, pseudo, piece, role, PLACED_BY_PASS);
        } else {
            code_insert(a, piece, role, where, PLACED_BY_PASS);
            numbering_add(a->fn, piece, NUMBER_EARLY);
        }
        first = first ? first : piece;
    }
    return first;
}

static void dominate_access(const Function *fn, Position *point, Instr *access)
{
    Block *block = access->block;
    if (point->block == block) {
        if (!point->before || !point->before->entry ||
            slot_before(instr_slot(access), instr_slot(point->before)))
            point->before = access;
    } else if (!point->block || block_dominates(fn, block, point->block)) {
        *point = (Position){block, access};
    } else if (!block_dominates(fn, point->block, block)) {
        Block *common = common_dominator(fn, point->block, block);
        *point = (Position){common, block_first_terminator(common)};
    }
}

static bool can_lower(const Instr *instr)
{
    return instr_has(instr, OPCODE_SGPR_SPILL) && instr_spill_slot(instr) != NO_FRAME_OBJECT &&
           reg_is_physical(instr->operands[0].reg) && !instr_is_bundled(instr);
}

static void lower(Lowering *lowering, Instr *pseudo)
{
    Allocator *a = lowering->a;
    if (pseudo->operands[0].flags & OPERAND_UNDEF) {
        code_remove(a, pseudo);
        return;
    }
    FrameObject *object = a->fn->frame.items[instr_spill_slot(pseudo)];
    uint32_t lane_count = object->size / 4;
    bool fits = phys_word_count(pseudo->operands[0].reg) <= lane_count &&
                lane_count <= a->fn->subtarget.wave_size;
    if (!fits || (!object->lanes.count && !give_lanes(lowering, object, lane_count))) {
        lowering->left_in_memory++;
        return;
    }
    Instr *first = expand(a, pseudo, object);
    /* A slot is no longer than a carrier, so it lies in at most two. */
    FOR_EACH (carrier, lowering->first_defs)
        if (carrier->reg == object->lanes.items[0].carrier ||
            carrier->reg == vec_last(object->lanes).carrier)
            dominate_access(a->fn, &carrier->point, first);
}

/* A write of one lane keeps the others, so it reads the carrier, which therefore needs a def. */
static void define_carriers(Lowering *lowering)
{
    Allocator *a = lowering->a;
    FOR_EACH (carrier, lowering->first_defs) {
        Instr *def =
            BUILD(a, opcode_known(OP_IMPLICIT_DEF), operand_reg(carrier->reg, 0, OPERAND_DEF));
        def->suffix = debug_location_from(carrier->point.before);
        code_insert(a, def, ROLE_PLACEHOLDER, carrier->point, PLACED_BY_PASS);
        numbering_add(a->fn, def, NUMBER_EARLY);
        interval_build(a->liveness, vreg_of(a, carrier->reg));
    }
}

static void forget_lowered_slots(Function *fn, Instr *debug)
{
    FOR_OPERANDS (op, debug) {
        if (op->kind != OPERAND_FRAME || !fn->frame.items[op->imm]->lanes.count)
            continue;
        Operand nowhere = operand_reg(REG_NONE, 0, OPERAND_DEBUG);
        nowhere.instr = debug;
        EDIT(fn, *op, nowhere);
    }
}

static void lower_all(Lowering *lowering)
{
    Function *fn = lowering->a->fn;
    FOR_BLOCKS (block, fn) {
        for (Instr *instr = block->first, *next; instr; instr = next) {
            next = instr->next;
            if (can_lower(instr))
                lower(lowering, instr);
        }
    }
    define_carriers(lowering);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (instr_is_debug(instr))
                forget_lowered_slots(fn, instr);
}

static void describe(Lowering *lowering)
{
    Recorder *recorder = &lowering->a->recorder;
    const Supply *virtual = &lowering->virtual;
    if (virtual->lanes_taken)
        record_remark(recorder,
                      REMARK(REMARK_LANES_TAKEN, virtual->lanes_taken, virtual->carriers.count));
    record_list(recorder, REMARK_SLOTS, &lowering->virtual.slots);
    record_list(recorder, REMARK_SAVES_IN_LANES, &lowering->physical.slots);
    if (lowering->left_in_memory)
        record_remark(recorder, REMARK(REMARK_SAVES_IN_MEMORY, lowering->left_in_memory));
}

static void release_exec_copy(Allocator *a)
{
    Function *fn = a->fn;
    if (!fn->info.sgpr_for_exec_copy)
        return;
    record_remark(&a->recorder, REMARK(REMARK_EXEC_COPY_RELEASED, fn->info.sgpr_for_exec_copy));
    EDIT(fn, fn->info.sgpr_for_exec_copy, REG_NONE);
}

static void run(Allocator *a, const Regs *saved)
{
    Lowering lowering = {.a = a};
    record_pass(&a->recorder, PASS_LOWER_SGPR_SPILLS);
    if (saved->count)
        callee_saves_insert(a, saved);
    if (a->fn->info.has_spilled_sgprs)
        lower_all(&lowering);
    describe(&lowering);
    if (lowering.virtual.carriers.count) {
        exec_copy_move_down(a);
        wwm_pool_choose(a, &lowering.virtual.carriers);
    } else {
        release_exec_copy(a);
    }
    vec_free(lowering.physical.carriers);
    vec_free(lowering.virtual.carriers);
    vec_free(lowering.first_defs);
}

void lower_sgpr_spills(Allocator *a)
{
    const Function *fn = a->fn;
    Regs saved = callee_saves_find(a);
    bool has_frame = fn->frame.count || fn->info.fixed_object_count;
    if (saved.count || (has_frame && (fn->info.has_spilled_sgprs || fn->info.sgpr_for_exec_copy)))
        run(a, &saved);
    vec_free(saved);
}
