#include "mir/print/formula.h"

#include "base/memory.h"
#include "mir/print/forms.h"
#include "mir/print/print.h"

#include <math.h>

enum {
    MODIFIER_NEGATE = 1,
    MODIFIER_ABSOLUTE = 2,
    LARGEST_INLINE_INTEGER = 64,
    WORD_BITS = 32,
};

typedef struct {
    const Operand *op;
    unsigned modifiers;
} Input;

typedef struct {
    const FormulaWriter *writer;
    const Function *fn;
    const Instr *instr;
    Form form;
    VEC(const Operand *) results;
    VEC(Input) sources;
    bool altered; /* by a modifier that the formula cannot show */
} Formula;

static void put(const Formula *f, FormulaPart part, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static void put(const Formula *f, FormulaPart part, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    if (text.count)
        f->writer->words(f->writer->context, part, text.items);
    text_free(&text);
}

/* ---- Sorting the operands ---- */

static bool has_class(const Formula *f, unsigned position)
{
    return position < f->instr->opcode->operand_count &&
           opcode_operand_class(f->instr->opcode, position, &f->fn->subtarget);
}

/* A source can be a register, so it has a class. Only the K of FMAAK and its like has none. */
static bool is_modifier(const Formula *f, const Operand *op)
{
    const char *name = f->instr->opcode->name;
    return op->kind == OPERAND_IMM && strncmp(name, "V_", 2) == 0 &&
           !has_class(f, operand_position(op)) && !strstr(name, "AK_F") && !strstr(name, "MK_F");
}

static bool is_condition(Reg reg)
{
    return reg == special_regs.scc || reg == special_regs.vcc || reg == special_regs.vcc_lo;
}

/* A call has its arguments and results as implicit operands. */
static bool is_shown(const Formula *f, const Operand *op)
{
    if (!(op->flags & OPERAND_IMPLICIT))
        return op->kind != OPERAND_REGMASK;
    if (instr_has(f->instr, OPCODE_CALL | OPCODE_RETURN))
        return reg_is_virtual(op->reg) || phys_info(op->reg)->bank == BANK_VGPR;
    if (operand_is_def(op) && strstr(f->instr->opcode->name, "SAVEEXEC"))
        return op->reg != special_regs.scc;
    /* Most scalar arithmetic sets scc by the way. */
    return is_condition(op->reg) &&
           (!operand_is_def(op) || !f->results.count || op->reg != special_regs.scc ||
            strcmp(f->instr->opcode->name, "S_ADD_U32") == 0);
}

static void sort_operands(Formula *f)
{
    bool signs_only = instr_has(f->instr, OPCODE_PLAIN_VOP) && !strstr(f->form.operation, "sdwa");
    unsigned modifiers = 0;
    FOR_OPERANDS (op, f->instr) {
        if (is_modifier(f, op)) {
            bool sign = signs_only && has_class(f, operand_position(op) + 1) &&
                        !(op->imm & ~(int64_t)(MODIFIER_NEGATE | MODIFIER_ABSOLUTE));
            modifiers = sign ? (unsigned)op->imm : 0;
            f->altered |= op->imm && !sign;
        } else if (!is_shown(f, op)) {
            continue;
        } else if (!operand_is_def(op)) {
            vec_push(f->sources, (Input){op, modifiers});
            modifiers = 0;
        } else if (!f->results.count || !(op->flags & OPERAND_DEAD)) {
            vec_push(f->results, op);
        }
    }
}

/* ---- Writing ---- */

static void put_part(const Formula *f, SubReg subreg)
{
    unsigned first = subreg_offset_bits(subreg) / WORD_BITS;
    unsigned words = subreg_size_bits(subreg) / WORD_BITS;
    if (!words || subreg_of_words(first, words) != subreg)
        put(f, FORMULA_PUNCTUATION, ".%s", subreg_name(subreg));
    else if (words == 1)
        put(f, FORMULA_PUNCTUATION, "[%u]", first);
    else
        put(f, FORMULA_PUNCTUATION, "[%u:%u]", first, first + words - 1);
}

/* Decodes an IEEE 754 number of 16, 32 or 64 bits. */
static double float_of(uint64_t bits, unsigned width)
{
    unsigned fraction_bits = width == 16 ? 10 : width == 32 ? 23 : 52;
    uint64_t one = (uint64_t)1 << fraction_bits;
    int top = (1 << (width - 1 - fraction_bits)) - 1;
    int exponent = (int)(bits >> fraction_bits & (uint64_t)top);
    uint64_t fraction = bits & (one - 1);
    double size = exponent == top ? (fraction ? NAN : INFINITY)
                                  : ldexp((double)(fraction + (exponent ? one : 0)),
                                          MAX(exponent, 1) - top / 2 - (int)fraction_bits);
    return bits >> (width - 1) & 1 ? -size : size;
}

static void put_number(const Formula *f, int64_t number)
{
    unsigned width = f->form.float_bits;
    bool is_small = number >= -LARGEST_INLINE_INTEGER && number <= LARGEST_INLINE_INTEGER;
    if (is_small || (width != 16 && width != 32 && width != 64)) {
        put(f, FORMULA_NUMBER, "%lld", (long long)number);
        return;
    }
    double value = float_of((uint64_t)number, width);
    put(f, FORMULA_NUMBER, value == trunc(value) && fabs(value) < 1e6 ? "%.1f" : "%g", value);
}

/* The part of `whole` that rewriting left in an operand; 0 for all of it. */
static SubReg part_named(Reg whole, Reg part)
{
    if (whole == part || !whole || !phys_covers(whole, part))
        return 0;
    return subreg_of_words((phys_info(part)->first_unit - phys_info(whole)->first_unit) / 2U,
                           phys_word_count(part));
}

static void put_register(const Formula *f, const Operand *op)
{
    Reg shown = f->writer->keeps_names && op->was ? op->was : op->reg;
    const Vreg *vreg = reg_is_virtual(shown) ? function_vreg(f->fn, shown) : NULL;
    SubReg part = vreg && shown != op->reg ? part_named(vreg->phys, op->reg) : op->subreg;
    f->writer->reg(f->writer->context, op, shown);
    if (part)
        put_part(f, part);
    if (part || !vreg || !operand_is_def(op) || instr_is(f->instr, OP_SI_SPILL_S32_TO_VGPR))
        return;
    Text location = {0};
    if (vreg_is_placed(vreg))
        text_format(&location, ":%s", phys_short_name(op->was ? op->reg : vreg->phys).text);
    f->writer->words(f->writer->context, FORMULA_LOCATION, text_string(&location));
    text_free(&location);
}

static void put_operand(const Formula *f, const Operand *op)
{
    if (op->kind == OPERAND_REG && op->reg) {
        put_register(f, op);
    } else if (op->kind == OPERAND_IMM) {
        put_number(f, op->imm);
    } else if (op->kind == OPERAND_BLOCK) {
        put(f, FORMULA_PLACE, "bb.%u", f->fn->blocks.items[op->imm]->label);
    } else if (op->kind == OPERAND_FRAME) {
        put(f, FORMULA_PLACE, "stack.%u", f->fn->frame.items[op->imm]->label);
    } else {
        Text text = {0};
        print_operand(&text, f->fn, op, PRINT_BRIEF);
        put(f, FORMULA_PUNCTUATION, "%s", text_string(&text));
        text_free(&text);
    }
}

static void put_source(const Formula *f, Input source)
{
    bool absolute = source.modifiers & MODIFIER_ABSOLUTE;
    put(f, FORMULA_PUNCTUATION, "%s%s", source.modifiers & MODIFIER_NEGATE ? "-" : "",
        absolute ? "abs(" : "");
    put_operand(f, source.op);
    put(f, FORMULA_PUNCTUATION, "%s", absolute ? ")" : "");
}

static void put_nth_source(const Formula *f, uint32_t index)
{
    if (index < f->sources.count)
        put_source(f, f->sources.items[index]);
}

static void put_results(const Formula *f)
{
    FOR_EACH (result, f->results) {
        put(f, FORMULA_PUNCTUATION, "%s", result == f->results.items ? "" : ", ");
        put_operand(f, *result);
    }
}

/* The scalar base comes first, wherever the encoding has it. */
static void put_address(const Formula *f, uint32_t data)
{
    uint32_t end = 0;
    while (end < f->sources.count && f->sources.items[end].op->kind != OPERAND_IMM)
        end++;
    const char *joint = "";
    for (int scalar = 1; scalar >= 0; scalar--) {
        for (uint32_t i = 0; i < end; i++) {
            const Operand *op = f->sources.items[i].op;
            if (i == data || (!op->reg || reg_is_scalar(f->fn, op->reg)) != scalar)
                continue;
            put(f, FORMULA_PUNCTUATION, "%s", joint);
            put_operand(f, op);
            joint = " + ";
        }
    }
    /* The last operand is a cache policy. */
    int64_t offset = end + 1 < f->sources.count ? f->sources.items[end].op->imm : 0;
    if (offset || !*joint) {
        put(f, FORMULA_PUNCTUATION, "%s", offset < 0 ? " - " : joint);
        put(f, FORMULA_NUMBER, "%llu",
            offset < 0 ? 0ULL - (uint64_t)offset : 0ULL + (uint64_t)offset);
    }
}

/* Arithmetic must account for every source. Memory and spill code end in ones that say how. */
static bool pattern_fits(const Formula *f)
{
    const char *pattern = f->form.pattern;
    if (!pattern || f->altered || (strchr(pattern, '@') != NULL) != (f->results.count > 0))
        return false;
    uint32_t needed = 0;
    for (const char *at = pattern; (at = strchr(at, '$')); at++)
        needed = MAX(needed, (uint32_t)(at[1] - '0') + 1);
    bool open_ended = strchr(pattern, '#') || strstr(pattern, "lane") ||
                      instr_has(f->instr, OPCODE_ANY_SPILL | OPCODE_RETURN);
    return open_ended ? f->sources.count >= needed : f->sources.count == needed;
}

static void put_pattern(const Formula *f)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    for (const char *at = f->form.pattern; *at;) {
        size_t length = strspn(at, letters);
        if (*at == '@')
            put_results(f);
        else if (*at == '$')
            put_nth_source(f, (uint32_t)(*++at - '0'));
        else if (*at == '#')
            put_address(f, (uint32_t)(*++at - '0'));
        else
            put(f, length ? FORMULA_OPERATION : FORMULA_PUNCTUATION, "%.*s", (int)MAX(length, 1),
                at);
        at += MAX(length, 1);
    }
}

static void put_call(Formula *f)
{
    bool trims = instr_has(f->instr, OPCODE_SMEM | OPCODE_VECTOR_MEMORY);
    while (trims && f->sources.count && vec_last(f->sources).op->kind == OPERAND_IMM)
        f->altered |= vec_pop(f->sources).op->imm != 0;
    put_results(f);
    put(f, FORMULA_PUNCTUATION, "%s", f->results.count ? " = " : "");
    put(f, FORMULA_OPERATION, "%s", f->form.operation);
    put(f, FORMULA_PUNCTUATION, "(");
    FOR_EACH (source, f->sources) {
        put(f, FORMULA_PUNCTUATION, "%s", source == f->sources.items ? "" : ", ");
        put_source(f, *source);
    }
    put(f, FORMULA_PUNCTUATION, "%s)", !f->altered ? "" : f->sources.count ? ", …" : "…");
}

static bool is_unused(const Formula *f)
{
    FOR_EACH (result, f->results)
        if (!((*result)->flags & OPERAND_DEAD))
            return false;
    return f->results.count > 0;
}

void formula_write(const FormulaWriter *writer, const Function *fn, const Instr *instr)
{
    Formula f = {writer, fn, instr, .form = form_of(instr->opcode, &fn->subtarget)};
    sort_operands(&f);
    if (pattern_fits(&f))
        put_pattern(&f);
    else
        put_call(&f);
    if (is_unused(&f))
        put(&f, FORMULA_REMARK, "  (unused)");
    vec_free(f.results);
    vec_free(f.sources);
}

typedef struct {
    Text *out;
    const Function *fn;
} Printer;

static void print_words(void *context, FormulaPart part, const char *text)
{
    if (part != FORMULA_LOCATION)
        text_add(((Printer *)context)->out, text);
}

static void print_name(void *context, const Operand *op, Reg shown)
{
    (void)op;
    const Printer *printer = context;
    text_add(printer->out, reg_is_virtual(shown) ? reg_name(printer->fn, shown).text
                                                 : phys_short_name(shown).text);
}

void print_formula(Text *out, const Function *fn, const Instr *instr, bool keeps_names)
{
    formula_write(&(FormulaWriter){print_words, print_name, &(Printer){out, fn}, keeps_names}, fn,
                  instr);
}
