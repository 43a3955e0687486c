/* Operands, instructions and block headings. */
#include "base/memory.h"
#include "mir/print/internal.h"

/* Code is printed by the hundred thousand lines, where printf's overhead shows. */
static void print_number(Text *out, const char *prefix, int64_t number)
{
    char digits[20];
    char *first = digits + sizeof digits;
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + size % 10);
    while (size /= 10);
    text_add(out, prefix);
    text_add(out, number < 0 ? "-" : "");
    text_add_bytes(out, first, (size_t)(digits + sizeof digits - first));
}

void print_register(Text *out, const Function *fn, Reg reg, PrintStyle style)
{
    if (reg_is_virtual(reg) && style & PRINT_LLVM_NUMBERS)
        print_number(out, "%", vreg_index(reg));
    else
        text_add(out, reg_name(fn, reg).text);
}

static void print_frame_object(Text *out, const Function *fn, int64_t position, PrintStyle style)
{
    const FrameObject *object = fn->frame.items[position];
    print_number(out, "%stack.", style & PRINT_LLVM_NUMBERS ? position : object->label);
    if (object->source && *object->source->name)
        text_format(out, ".%s", object->source->name);
}

/* LLVM counts fixed objects downwards, so each reading and writing reverses their numbers. */
static void print_spelling(Text *out, const Function *fn, const char *text, PrintStyle style)
{
    static const char mark[] = "%fixed-stack.";
    const char *found = style & PRINT_LLVM_NUMBERS && fn->source ? strstr(text, mark) : NULL;
    const char *digits = found ? found + strlen(mark) : NULL;
    const FixedObject *object = found ? find_fixed_object(fn->source, digits) : NULL;
    if (object) {
        text_add_bytes(out, text, (size_t)(found - text));
        print_number(out, mark, &vec_last(fn->source->fixed_objects) - object);
        text = digits + strspn(digits, "0123456789");
    }
    text_add(out, text);
}

static void print_register_flags(Text *out, const Operand *op, bool leading, PrintStyle style)
{
    static const struct {
        unsigned flag;
        const char *word;
    } words[] = {
        {OPERAND_INTERNAL, "internal "},
        {OPERAND_DEAD, "dead "},
        {OPERAND_KILLED, "killed "},
        {OPERAND_UNDEF, "undef "},
        {OPERAND_EARLY_CLOBBER, "early-clobber "},
        {OPERAND_RENAMABLE, "renamable "},
    };
    if (op->flags & OPERAND_IMPLICIT)
        text_add(out, operand_is_def(op) ? "implicit-def " : "implicit ");
    else if (operand_is_def(op) && !leading)
        text_add(out, "def ");
    unsigned flags = style & PRINT_NO_FLAGS ? 0 : op->flags;
    if (!reg_is_physical(op->reg) || op->flags & OPERAND_DEBUG)
        flags &= ~(unsigned)OPERAND_RENAMABLE;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (flags & words[i].flag)
            text_add(out, words[i].word);
}

/* The position in the opcode's list of the implicit operand that `op` is, or -1. */
static int declared_implicit(const Operand *op)
{
    if (!(op->flags & OPERAND_IMPLICIT) || !op->instr)
        return -1;
    const Opcode *opcode = op->instr->opcode;
    int defs = opcode->implicit_def_count;
    int end = operand_is_def(op) ? defs : defs + opcode->implicit_use_count;
    for (int i = operand_is_def(op) ? 0 : defs; i < end; i++) {
        Reg reg = opcode_implicit_register(opcode, (unsigned)i);
        if (reg == op->reg || (reg == special_regs.vcc && op->reg == special_regs.vcc_lo))
            return i;
    }
    return -1;
}

static bool has_own_tie(const Operand *op)
{
    if (!op->tied || operand_is_def(op) || !op->instr)
        return false;
    const Opcode *opcode = op->instr->opcode;
    unsigned position = operand_position(op);
    return position >= opcode->operand_count || opcode_tied_def(opcode, position) != op->tied - 1;
}

static void print_register_operand(Text *out, const Function *fn, const Operand *op, bool leading,
                                   PrintStyle style)
{
    print_register_flags(out, op, leading, style);
    /* llc writes wave32's implicit `$vcc_lo`, but only reads `$vcc`. */
    int declared = style & PRINT_FOR_LLC ? declared_implicit(op) : -1;
    Reg reg =
        declared < 0 ? op->reg : opcode_implicit_register(op->instr->opcode, (unsigned)declared);
    print_register(out, fn, reg, style);
    if (op->subreg) {
        text_add(out, ".");
        text_add(out, subreg_name(op->subreg));
    }
    if (reg_is_virtual(op->reg) && !(style & PRINT_NO_CLASSES)) {
        const Vreg *vreg = function_vreg(fn, op->reg);
        if (leading || !vreg->rc || (operand_is_def(op) && !(style & PRINT_FOR_LLC))) {
            text_add(out, ":");
            text_add(out, vreg->rc ? vreg->rc->name : vreg->generic);
        }
    }
    if (!(style & PRINT_NO_FLAGS) && has_own_tie(op))
        text_format(out, "(tied-def %d)", op->tied - 1);
}

/* The explicit defs that start the list are written before the `=`. */
static unsigned leading_defs(const Instr *instr)
{
    unsigned count = 0;
    while (count < instr->operand_count &&
           (instr->operands[count].flags & (OPERAND_DEF | OPERAND_IMPLICIT)) == OPERAND_DEF)
        count++;
    return count;
}

void print_operand(Text *out, const Function *fn, const Operand *op, PrintStyle style)
{
    if (op->kind == OPERAND_REG) {
        bool leading =
            operand_is_def(op) && (!op->instr || operand_position(op) < leading_defs(op->instr));
        print_register_operand(out, fn, op, leading, style);
    } else if (op->kind == OPERAND_BLOCK) {
        print_number(out, "%bb.",
                     style & PRINT_LLVM_NUMBERS ? op->imm : fn->blocks.items[op->imm]->label);
    } else if (op->kind == OPERAND_FRAME) {
        print_frame_object(out, fn, op->imm, style);
    } else if (op->text) {
        print_spelling(out, fn, op->text, style);
    } else if (op->kind == OPERAND_REGMASK) {
        (style & PRINT_FOR_LLC ? print_whole_mask : print_mask_summary)(out, op->mask);
    } else {
        print_number(out, "", op->imm);
    }
}

static void print_spill_access(Text *out, const Function *fn, const MemoryAccess *access,
                               PrintStyle style)
{
    bool store = access->flags & MEMORY_STORE;
    text_format(out, "%s (s%u) %s ", store ? "store" : "load", access->bytes * 8,
                store ? "into" : "from");
    print_frame_object(out, fn, access->frame, style);
    uint32_t alignment = fn->frame.items[access->frame]->alignment;
    if (alignment != access->bytes)
        print_number(out, ", align ", alignment);
    text_add(out, ", addrspace 5)");
}

static void print_access(Text *out, const Function *fn, const MemoryAccess *access,
                         PrintStyle style)
{
    static const char last_use[] = "\"amdgpu-last-use\" ";
    text_add(out, "(");
    if (access->flags & MEMORY_LAST_USE && !(access->text && strstr(access->text, last_use)))
        text_add(out, last_use);
    if (!access->text) {
        print_spill_access(out, fn, access, style);
        return;
    }
    const char *rest = access->text + 1;
    const char *object = access->frame == NO_FRAME_OBJECT ? NULL : strstr(rest, "%stack.");
    if (object) {
        text_add_bytes(out, rest, (size_t)(object - rest));
        print_frame_object(out, fn, access->frame, style);
        rest = object + strcspn(object, " ,)");
    }
    print_spelling(out, fn, rest, style);
}

static void print_opcode(Text *out, const Instr *instr, PrintStyle style)
{
    if (instr->prefix && !(style & PRINT_NO_FLAGS)) {
        text_add(out, instr->prefix);
        text_add(out, " ");
    }
    if (instr->flags & INSTR_BB_PROLOG && !(style & (PRINT_NO_FLAGS | PRINT_FOR_LLC)))
        text_add(out, "bb-prolog ");
    text_add(out, instr->opcode->name);
}

void print_instr(Text *out, const Function *fn, const Instr *instr, PrintStyle style)
{
    if (instr->suffix && function_input_kind(fn) == INPUT_ASSEMBLY && !(style & PRINT_FOR_LLC)) {
        text_add(out, instr->suffix);
        return;
    }
    unsigned defs = leading_defs(instr);
    for (unsigned i = 0; i < defs; i++) {
        print_register_operand(out, fn, &instr->operands[i], true, style);
        text_add(out, i + 1 < defs ? ", " : " = ");
    }
    print_opcode(out, instr, style);
    const char *separator = " ";
    for (unsigned i = defs; i < instr->operand_count; i++) {
        const Operand *op = &instr->operands[i];
        if (style & PRINT_NO_IMPLICIT && declared_implicit(op) >= 0)
            continue;
        text_add(out, separator);
        print_operand(out, fn, op, style);
        separator = ", ";
    }
    if (style & PRINT_NO_MEMORY)
        return;
    if (instr->suffix && !(style & PRINT_NO_ANNOTATIONS)) {
        text_add(out, separator);
        text_add(out, instr->suffix);
    }
    for (unsigned i = 0; i < instr->memory_count; i++) {
        text_add(out, i ? ", " : " :: ");
        print_access(out, fn, &instr->memory[i], style);
    }
}

void print_block_heading(Text *out, const Function *fn, const Block *block, PrintStyle style)
{
    (void)fn;
    print_number(out, "bb.", style & PRINT_LLVM_NUMBERS ? block->index : block->label);
    text_add(out, block->suffix ? block->suffix : "");
    text_add(out, ":");
}
