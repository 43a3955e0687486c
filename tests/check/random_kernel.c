#include "tests/check/random_kernel.h"

typedef struct {
    Text text;
    uint64_t random;
    unsigned words, pairs, scalars, blocks, temporaries;
} Kernel;

static unsigned below(Kernel *k, unsigned limit)
{
    return test_random(&k->random) % limit;
}

static const char *any_word(Kernel *k)
{
    return test_format("%%v%u", below(k, k->words));
}

static const char *any_half_of_a_pair(Kernel *k)
{
    unsigned pair = below(k, k->pairs);
    return test_format("%%p%u.sub%u", pair, below(k, 2));
}

static void add_work(Kernel *k)
{
    for (unsigned left = 2 + below(k, 8); left > 0; left--) {
        const char *target = below(k, 4) ? any_word(k) : any_half_of_a_pair(k);
        const char *source = below(k, 3) ? any_word(k) : test_format("%%s%u", below(k, k->scalars));
        text_format(&k->text, "    %s = V_ADD_U32_e32 %s, %s, implicit $exec\n", target, source,
                    target);
    }
    if (below(k, 2))
        return;
    unsigned wide = k->temporaries++;
    text_format(
        &k->text,
        "    %%t%u:vreg_128 = GLOBAL_LOAD_DWORDX4_SADDR %%base, %%at, 0, 0, implicit $exec\n"
        "    GLOBAL_STORE_DWORDX4_SADDR %%at, %%t%u, %%base, 16, 0, implicit $exec\n",
        wide, wide);
}

static void add_condition(Kernel *k, unsigned id)
{
    text_format(&k->text, "    %%c%u:sreg_64 = V_CMP_GT_U32_e64 7, %s, implicit $exec\n", id,
                any_word(k));
}

static void add_region(Kernel *k, bool loop)
{
    unsigned id = k->blocks + 1;
    k->blocks += 2;
    if (loop) {
        text_format(&k->text, "    %%m%u:sreg_64 = S_MOV_B64 0\n  bb.%u:\n", id, id);
        add_work(k);
        add_condition(k, id);
        text_format(&k->text,
                    "    %%m%u = S_OR_B64 %%c%u, %%m%u, implicit-def dead $scc\n"
                    "    $exec = S_ANDN2_B64_term $exec, %%m%u, implicit-def dead $scc\n"
                    "    S_CBRANCH_EXECNZ %%bb.%u, implicit $exec\n",
                    id, id, id, id, id);
    } else {
        add_condition(k, id);
        text_format(&k->text,
                    "    %%m%u:sreg_64 = COPY $exec, implicit-def $exec\n"
                    "    %%c%u = S_AND_B64 %%m%u, %%c%u, implicit-def dead $scc\n"
                    "    $exec = S_MOV_B64_term %%c%u\n"
                    "    S_CBRANCH_EXECZ %%bb.%u, implicit $exec\n"
                    "  bb.%u:\n",
                    id, id, id, id, id, id + 1, id);
        add_work(k);
    }
    text_format(&k->text, "  bb.%u:\n    $exec = S_OR_B64 $exec, %%m%u, implicit-def dead $scc\n",
                id + 1, id);
    add_work(k);
}

static void add_start(Kernel *k)
{
    text_format(&k->text,
                "# RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900\n"
                "--- |\n"
                "  define amdgpu_kernel void @kernel() #0 { ret void }\n"
                "  attributes #0 = { \"amdgpu-num-vgpr\"=\"%u\" \"amdgpu-num-sgpr\"=\"28\" }\n"
                "...\n---\n"
                "name: kernel\n"
                "tracksRegLiveness: true\n"
                "machineFunctionInfo:\n"
                "  isEntryFunction: true\n"
                "  scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3'\n"
                "  stackPtrOffsetReg: '$sgpr32'\n"
                "  sgprForEXECCopy: '$sgpr100_sgpr101'\n"
                "body: |\n"
                "  bb.0:\n"
                "    liveins: $vgpr0, $sgpr4_sgpr5\n"
                "    %%at:vgpr_32 = V_LSHLREV_B32_e32 4, $vgpr0, implicit $exec\n"
                "    %%base:sgpr_64 = S_LOAD_DWORDX2_IMM $sgpr4_sgpr5, 0, 0\n",
                10 + below(k, 5));
    for (unsigned i = 0; i < k->scalars; i++)
        text_format(&k->text, "    %%s%u:sgpr_32 = S_LOAD_DWORD_IMM %%base, %u, 0\n", i, 4 * i);
    for (unsigned i = 0; i < k->words; i++)
        text_format(
            &k->text,
            "    %%v%u:vgpr_32 = GLOBAL_LOAD_DWORD_SADDR %%base, %%at, %u, 0, implicit $exec\n", i,
            256 + 4 * i);
    for (unsigned i = 0; i < k->pairs; i++)
        text_format(
            &k->text,
            "    %%p%u:vreg_64 = GLOBAL_LOAD_DWORDX2_SADDR %%base, %%at, %u, 0, implicit $exec\n",
            i, 512 + 8 * i);
}

static void add_end(Kernel *k)
{
    for (unsigned i = 0; i < k->scalars; i++)
        text_format(&k->text, "    %%v0 = V_XOR_B32_e32 %%s%u, %%v0, implicit $exec\n", i);
    for (unsigned i = 0; i < k->words; i++)
        text_format(&k->text,
                    "    GLOBAL_STORE_DWORD_SADDR %%at, %%v%u, %%base, %u, 0, implicit $exec\n", i,
                    4 * i);
    for (unsigned i = 0; i < k->pairs; i++)
        text_format(&k->text,
                    "    GLOBAL_STORE_DWORDX2_SADDR %%at, %%p%u, %%base, %u, 0, implicit $exec\n",
                    i, 256 + 8 * i);
    text_add(&k->text, "    S_ENDPGM 0\n...\n");
}

const char *random_kernel(uint64_t seed)
{
    Kernel k = {.random = seed};
    k.words = 6 + below(&k, 8);
    k.pairs = 1 + below(&k, 3);
    k.scalars = 2 + below(&k, 20);
    add_start(&k);
    for (unsigned left = 2 + below(&k, 5); left > 0; left--)
        add_region(&k, below(&k, 2));
    add_end(&k);
    const char *text = test_format("%s", text_string(&k.text));
    text_free(&k.text);
    return text;
}
