#include "mir/print/forms.h"

#include "base/memory.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *names, *pattern; /* each name has a space on both sides */
} Row;

static const Row operations[] = {
    {" copy wwm_copy mov accvgpr_read accvgpr_write accvgpr_mov av_mov_imm ", "@ = $0"},
    {" add add_co ", "@ = $0 + $1"},
    {" addc add3 ", "@ = $0 + $1 + $2"},
    {" sub sub_co ", "@ = $0 - $1"},
    {" subb ", "@ = $0 - $1 - $2"},
    {" subrev subrev_co ", "@ = $1 - $0"},
    {" mul mul_lo ", "@ = $0 * $1"},
    {" fma fmac mad mac fmaak fmamk madak madmk ", "@ = $0 * $1 + $2"},
    {" rcp rcp_iflag ", "@ = 1 / $0"},
    {" not ", "@ = ~$0"},
    {" and ", "@ = $0 & $1"},
    {" or ", "@ = $0 | $1"},
    {" xor ", "@ = $0 ^ $1"},
    {" andn2 ", "@ = $0 & ~$1"},
    {" orn2 ", "@ = $0 | ~$1"},
    {" or3 ", "@ = $0 | $1 | $2"},
    {" and_or ", "@ = ($0 & $1) | $2"},
    {" lshl ", "@ = $0 << $1"},
    {" lshr ashr ", "@ = $0 >> $1"},
    {" lshlrev ", "@ = $1 << $0"},
    {" lshrrev ashrrev ", "@ = $1 >> $0"},
    {" lshl_add ", "@ = ($0 << $1) + $2"},
    {" lshl_or ", "@ = ($0 << $1) | $2"},
    {" add_lshl ", "@ = ($0 + $1) << $2"},
    {" cndmask ", "@ = $2 ? $1 : $0"},
    {" cselect ", "@ = $2 ? $0 : $1"},
    {" cmp_eq ", "@ = $0 == $1"},
    {" cmp_ne cmp_neq ", "@ = $0 != $1"},
    {" cmp_lt ", "@ = $0 < $1"},
    {" cmp_le ", "@ = $0 <= $1"},
    {" cmp_gt ", "@ = $0 > $1"},
    {" cmp_ge ", "@ = $0 >= $1"},
    {" branch ", "goto $0"},
    {" cbranch_scc1 cbranch_vccnz ", "if $1 goto $0"},
    {" cbranch_scc0 cbranch_vccz ", "if !$1 goto $0"},
    {" cbranch_execz ", "if exec == 0 goto $0"},
    {" cbranch_execnz ", "if exec != 0 goto $0"},
    {" implicit_def ", "@ = anything"},
    {" endpgm ", "end"},
};

/* These go by the whole name, as a pattern of the shell's. The first that fits decides. */
static const Row families[] = {
    {"S_CMP_LG_U[36]*", "@ = $0 != $1"},
    {"SI_SPILL_S32_TO_VGPR", "@.lane[$1] = $0"},
    {"SI_RESTORE_S32_FROM_VGPR", "@ = $0.lane[$1]"},
    {"SI_SPILL_*_SAVE", "$1 = $0"},
    {"SI_SPILL_*_RESTORE", "@ = $0"},
};

static const Row accesses[] = {
    {"*_LDS*", NULL},
    {"*_D16*", NULL},
    {"*_ADDTID*", NULL},
    {"*_BLOCK*", NULL},
    {"*_TR*", NULL},
    {"*_RTN*", NULL},
    {"GLOBAL_LOAD_*", "@ = mem[#9]"},
    {"FLAT_LOAD_*", "@ = mem[#9]"},
    {"S_LOAD_*", "@ = mem[#9]"},
    {"SCRATCH_LOAD_*", "@ = private[#9]"},
    {"DS_READ_*", "@ = shared[#9]"},
    {"GLOBAL_STORE_*", "mem[#1] = $1"},
    {"FLAT_STORE_*", "mem[#1] = $1"},
    {"SCRATCH_STORE_*", "private[#0] = $0"},
    {"DS_WRITE_*", "shared[#1] = $1"},
};

static bool is_listed(const char *names, const char *word, size_t length)
{
    for (const char *at = names; length && (at = strchr(at, ' ')) && at[1]; at++)
        if (strncmp(at + 1, word, length) == 0 && at[length + 1] == ' ')
            return true;
    return false;
}

/* A type such as `F32`, or an encoding. */
static bool is_detail(const char *word, size_t length)
{
    bool type =
        length > 1 && strchr("BFIUV", *word) && strspn(word + 1, "0123456789") == length - 1;
    return type || is_listed(" e32 e64 term t16 fake16 gfx9 pseudo PSEUDO ", word, length);
}

/* A conversion is nothing without its types. */
static void name_operation(Form *form, const char *name)
{
    bool converts = strstr(name, "_CVT_");
    size_t used = 0;
    name += (*name == 'S' || *name == 'V') && name[1] == '_' ? 2 : 0;
    for (size_t length; *name; name += length + (name[length] == '_')) {
        length = strcspn(name, "_");
        bool kept =
            !used || !is_detail(name, length) || (converts && isupper((unsigned char)*name));
        if (kept && used + length + 1 < sizeof form->operation)
            used += (size_t)snprintf(form->operation + used, sizeof form->operation - used,
                                     "%s%.*s", used ? "_" : "", (int)length, name);
    }
    for (char *letter = form->operation; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
}

static const char *family_pattern(const Row *rows, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (fnmatch(rows[i].names, name, 0) == 0)
            return rows[i].pattern;
    return NULL;
}

Form form_of(const Opcode *opcode, const Subtarget *subtarget)
{
    enum {
        FIRST_WITH_BYTE_OFFSETS = 8 /* before it, those of scalar loads count words */
    };
    Form form = {0};
    name_operation(&form, opcode->name);
    if (opcode->flags & OPCODE_UNKNOWN ||
        (opcode->flags & OPCODE_SMEM && subtarget->generation < FIRST_WITH_BYTE_OFFSETS))
        return form;
    if (opcode->flags & (OPCODE_SMEM | OPCODE_VECTOR_MEMORY) && !(opcode->flags & OPCODE_ANY_SPILL))
        form.pattern = family_pattern(accesses, COUNT_OF(accesses), opcode->name);
    else
        form.pattern = family_pattern(families, COUNT_OF(families), opcode->name);
    for (size_t i = 0; i < COUNT_OF(operations) && !form.pattern; i++)
        if (is_listed(operations[i].names, form.operation, strlen(form.operation)))
            form.pattern = operations[i].pattern;
    const char *type = form.pattern ? strrchr(opcode->name, 'F') : NULL;
    if (type && type > opcode->name && type[-1] == '_')
        form.float_bits = (unsigned)strtoul(type + 1, NULL, 10);
    return form;
}
