#include "mir/read/assembly/mnemonic.h"

#include "base/memory.h"

#include <ctype.h>
#include <fnmatch.h>

enum {
    LONGEST_NAME = 100
};

/* The first pattern that matches decides. */
static const struct {
    const char *pattern;
    Writes writes;
    bool merges;
} rules[] = {
    {"v_cmpx_*", WRITES_FIRST_OF_THREE, false},
    {"v_*_co_*", WRITES_TWO, false},
    {"v_addc_*", WRITES_TWO, false},
    {"v_subb*", WRITES_TWO, false},
    {"v_div_scale_*", WRITES_TWO, false},
    {"v_mad_[iu]64_*", WRITES_TWO, false},
    {"v_add_[iu]32*", WRITES_TWO_OF_FOUR, false},
    {"v_sub_[iu]32*", WRITES_TWO_OF_FOUR, false},
    {"v_subrev_[iu]32*", WRITES_TWO_OF_FOUR, false},
    {"v_*swap*", WRITES_TWO, true},
    {"v_*mac_*", WRITES_FIRST, true},
    {"v_dot?c_*", WRITES_FIRST, true},
    {"v_*dot2acc_*", WRITES_FIRST, true},
    {"v_*_mix[lh][oi]_*", WRITES_FIRST, true},
    {"v_permlane*16_*", WRITES_FIRST, true},
    {"v_writelane_*", WRITES_FIRST, true},
    {"v_interp_p2_f32_e*", WRITES_FIRST, true},
    {"v_movrel*d_*", WRITES_FIRST, true},
    {"v_*_ld_scale_*", WRITES_NONE, false},
    {"v_*", WRITES_FIRST, false},
    {"ds_bvh_stack*", WRITES_TWO, true},
    {"ds_*_rtn*", WRITES_FIRST, false},
    {"*_store*", WRITES_NONE, false},
    {"*_to_lds*", WRITES_NONE, false},
    {"tensor_*", WRITES_NONE, false},
    {"*_load*_xy*", WRITES_FIRST, false},
    {"*_load*_d16*", WRITES_FIRST, true},
    {"*_load_lds*", WRITES_NONE, false},
    {"*buffer_atomic*", WRITES_IF_RETURNING, true},
    {"s_atomic*", WRITES_IF_RETURNING, true},
    {"image_atomic*", WRITES_IF_RETURNING, true},
    {"*_atomic*", WRITES_IF_RETURNING, false},
    {"*_prefetch*", WRITES_NONE, false},
    {"s_cmp*", WRITES_NONE, false},
    {"s_bitcmp*", WRITES_NONE, false},
    {"s_set*", WRITES_NONE, false},
    {"s_wait*", WRITES_NONE, false},
    {"s_cbranch*", WRITES_NONE, false},
    {"s_barrier*", WRITES_NONE, false},
    {"s_sleep*", WRITES_NONE, false},
    {"s_wakeup*", WRITES_NONE, false},
    {"s_alloc_*", WRITES_NONE, false},
    {"s_rfe*", WRITES_NONE, false},
    {"s_dcache_*", WRITES_NONE, false},
    {"s_movreld*", WRITES_FIRST, true},
    {"s_addk*", WRITES_FIRST, true},
    {"s_mulk*", WRITES_FIRST, true},
    {"s_cmov*", WRITES_FIRST, true},
    {"s_bitset*", WRITES_FIRST, true},
    {"s_fmac*", WRITES_FIRST, true},
    {"ds_read*_d16*", WRITES_FIRST, true},
    {"ds_read*", WRITES_FIRST, false},
    {"ds_*load*", WRITES_FIRST, false},
    {"ds_*permute*", WRITES_FIRST, false},
    {"ds_swizzle*", WRITES_FIRST, false},
    {"ds_append*", WRITES_FIRST, false},
    {"ds_consume*", WRITES_FIRST, false},
    {"ds_ordered_count*", WRITES_FIRST, false},
    {"ds_*", WRITES_NONE, false},
    {"exp*", WRITES_NONE, false},
    {"*", WRITES_FIRST, false},
};

/* Later generations renamed instructions, and MIR keeps the first names. */
static const struct {
    const char *new_words, *old_words;
} renamings[] = {
    {"_AND_NOT1_", "_ANDN2_"},
    {"_OR_NOT1_", "_ORN2_"},
    {"_AND_NOT0_", "_ANDN1_"},
    {"_OR_NOT0_", "_ORN1_"},
    {"V_DUAL_", "V_"},
    {"_NC_", "_"},
    {"_NUM_", "_"},
    {"_ADD_CO_CI_", "_ADDC_"},
    {"_SUB_CO_CI_", "_SUBB_"},
    {"_SUBREV_CO_CI_", "_SUBBREV_"},
    {"S_ADD_CO_", "S_ADD_"},
    {"S_ADDK_CO_", "S_ADDK_"},
    {"S_SUB_CO_", "S_SUB_"},
    {"S_SET_PC_I64", "S_SETPC_B64"},
    {"S_GET_PC_I64", "S_GETPC_B64"},
    {"S_CALL_I64", "S_CALL_B64"},
    {"S_SWAP_PC_I64", "S_SWAPPC_B64"},
    {"_E32", "_e32"},
    {"_E64", "_e64"},
    {"_SDWA", "_sdwa"},
    {"_DPP", "_dpp"},
};

/* No replacement is longer than what it replaces. */
static void respell(char *name)
{
    for (char *at = name; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    for (size_t i = 0; i < COUNT_OF(renamings); i++) {
        char *found = strstr(name, renamings[i].new_words);
        if (!found)
            continue;
        const char *rest = found + strlen(renamings[i].new_words);
        memmove(mempcpy(found, renamings[i].old_words, strlen(renamings[i].old_words)), rest,
                strlen(rest) + 1);
    }
}

/* Memory instructions have a MIR opcode for each form of address, so theirs are always invented. */
static const Opcode *find_opcode(Reader *reader, const char *name)
{
    static const char *const encodings[] = {"", "_e32", "_e64"};
    for (size_t i = 0; (name[0] == 'S' || name[0] == 'V') && i < COUNT_OF(encodings); i++) {
        const char *full = arena_format(&reader->fn->arena, "%s%s", name, encodings[i]);
        const Opcode *opcode = opcode_by_name(full, strlen(full));
        if (opcode)
            return opcode;
    }
    return reader_invent_opcode(reader, &(Token){.text = name, .length = (uint32_t)strlen(name)});
}

Mnemonic mnemonic_describe(Reader *reader, const Token *name)
{
    char *text = arena_string(&reader->fn->arena, name->text, MIN(name->length, LONGEST_NAME));
    size_t row = 0;
    while (row + 1 < COUNT_OF(rules) && fnmatch(rules[row].pattern, text, 0) != 0)
        row++;
    bool merges = rules[row].merges || strstr(text, "_dpp");
    respell(text);
    return (Mnemonic){find_opcode(reader, text), rules[row].writes, merges};
}
