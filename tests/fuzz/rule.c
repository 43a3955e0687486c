#include "tests/fuzz/fuzz.h"

/* Something for most clauses to admit, above and below an exec restore. */
static const char code[] = "bb.0:\n"
                           "  %0:vgpr_32 = V_MOV_B32_e32 0, implicit $exec\n"
                           "bb.1:\n"
                           "  $vgpr9 = SI_SPILL_WWM_V32_RESTORE %stack.0, $sgpr32, 0\n"
                           "  $sgpr4_sgpr5 = SI_SPILL_S64_RESTORE %stack.1\n"
                           "  $sgpr6 = COPY $sgpr7\n"
                           "  $exec = S_OR_B64 $exec, $sgpr4_sgpr5\n"
                           "  $vgpr8 = SI_SPILL_V32_RESTORE %stack.2, $sgpr32, 0\n"
                           "  S_ENDPGM 0, implicit %0\n";

static void apply(const PrologueRule *rule, Diag *diag)
{
    Module *module = module_from_text("code", code, strlen(code), &(LoadOptions){0}, diag);
    Function *fn = module_load(module, 0, diag);
    Prologue prologue = {0};
    Text text = {0};
    prologue_prepare(rule, fn);
    FOR_BLOCKS (block, fn) {
        prologue_explain(rule, fn, block, REG_NONE, &prologue);
        prologue_describe_end(&text, &prologue);
    }
    text_free(&text);
    prologue_free(&prologue);
    function_free(fn);
    module_free(module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diag diag = {0};
    Arena arena = {0};
    Source source = fuzz_source(&arena, data, size);
    const PrologueRule *rule = prologue_rule_parse(&arena, &source, &diag);
    if (rule)
        apply(rule, &diag);
    fuzz_finish(&diag);
    arena_free(&arena);
    return 0;
}
