#include "spills/passes.h"

#include "analysis/analyse.h"
#include "analysis/pressure.h"
#include "base/memory.h"
#include "check/snapshots.h"
#include "compile/variant.h"
#include "mir/edit.h"

bool build_can_show_passes(const Build *build)
{
    return build->plan && !build->read_mir;
}

Module *pass_dumps_compile(const Build *build, const char *function, Diag *diag)
{
    Arena arena = {0};
    Variant variant = {0};
    words_split(&arena, "-print-changed=quiet", &variant.flags);
    vec_push_in(&arena, variant.flags,
                build->plan->allocates_fast ? "-stop-before=regallocfast" : "-stop-before=greedy");
    if (function)
        vec_push_in(&arena, variant.flags,
                    arena_format(&arena, "-filter-print-funcs=%s", function));
    bool good = variant_run(&variant, build->plan, build->compile, &build->ways->progress, diag);
    text_free(&variant.output);
    arena_free(&arena);
    if (!good) {
        text_free(&variant.errors);
        return NULL;
    }
    LoadOptions options = *module_options(build->module);
    options.ignores_run_lines = true;
    return module_new(build->name, variant.errors, INPUT_DUMP, &options, diag);
}

/* A PHI reads each input at the end of a predecessor, and its result begins with its block. Copies
 * in its place would count a value twice. */
static void replace_phi(Function *fn, Instr *phi)
{
    for (unsigned i = 1; i + 1 < phi->operand_count; i += 2) {
        const Operand *input = &phi->operands[i];
        if (input->kind != OPERAND_REG || input[1].kind != OPERAND_BLOCK)
            continue;
        Operand read = operand_reg(input->reg, input->subreg, input->flags & OPERAND_UNDEF);
        instr_insert(fn, instr_new(fn, opcode_known(OP_KILL), &read, 1),
                     fn->blocks.items[input[1].imm], NULL);
    }
    Operand result = operand_reg(phi->operands[0].reg, 0, OPERAND_DEF);
    instr_insert(fn, instr_new(fn, opcode_known(OP_IMPLICIT_DEF), &result, 1), phi->block, phi);
    instr_remove(fn, phi);
}

static void replace_phis(Function *fn)
{
    VEC(Instr *) phis = {0};
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (instr_is(instr, OP_PHI) && instr->operand_count && operand_is_def(instr->operands))
                vec_push(phis, instr);
    FOR_EACH (phi, phis)
        replace_phi(fn, *phi);
    vec_free(phis);
}

/* False for GlobalISel's generic code, whose registers have no sizes that count yet. */
static bool measure(const Module *dumps, uint32_t function, uint32_t snapshot, PassPeak *result)
{
    Diag unheard = {0};
    Function *fn = module_load_snapshot(dumps, function, snapshot, &unheard);
    diag_free(&unheard);
    if (!fn)
        return false;
    replace_phis(fn);
    bool can_measure = !function_is_too_early(fn);
    if (can_measure) {
        function_analyse(fn);
        PressureMap *map = pressure_new(fn);
        Pressure peak = pressure_of_function(map).peak;
        memcpy(result->peak, peak.live, sizeof result->peak);
        pressure_free(map);
    }
    function_free(fn);
    return can_measure;
}

static uint32_t find_pass(const PassPeaks *peaks, const char *name, const char *older_name)
{
    uint32_t at = 0;
    while (at < peaks->count && strcmp(peaks->items[at].pass, name) != 0 &&
           strcmp(peaks->items[at].pass, older_name) != 0)
        at++;
    return at;
}

static void mark_provisional(PassPeaks *peaks)
{
    uint32_t banks_fixed = find_pass(peaks, "si-fix-sgpr-copies", "");
    uint32_t copied = MIN(find_pass(peaks, "phi-node-elimination", ""),
                          find_pass(peaks, "twoaddressinstruction", ""));
    uint32_t joined = find_pass(peaks, "register-coalescer", "simple-register-coalescing");
    for (uint32_t i = 0; i < peaks->count; i++)
        peaks->items[i].is_provisional = (i < banks_fixed && banks_fixed < peaks->count) ||
                                         (copied <= i && i < joined && joined < peaks->count);
}

PassPeaks pass_peaks_measure(Arena *arena, const Module *dumps, const char *function)
{
    PassPeaks peaks = {0};
    int32_t index = module_find_function(dumps, function);
    uint32_t count = index < 0 ? 0 : module_snapshot_count(dumps, (uint32_t)index);
    for (uint32_t i = 0; i < count; i++) {
        const Snapshot *snapshot = module_snapshot(dumps, (uint32_t)index, i);
        PassPeak peak = {
            .pass = arena_format(arena, "%s%s", snapshot->before ? "before " : "", snapshot->pass),
            .title = arena_text(arena, snapshot->title)};
        if (measure(dumps, (uint32_t)index, i, &peak))
            vec_push_in(arena, peaks, peak);
    }
    mark_provisional(&peaks);
    return peaks;
}

PassRise pass_peaks_blame(const PassPeaks *peaks, Bank bank)
{
    PassRise worst = {0};
    const PassPeak *later = NULL;
    uint32_t least_from_later = UINT32_MAX;
    FOR_EACH_REVERSE (peak, *peaks) {
        if (peak->is_provisional)
            continue;
        uint32_t before = peak->peak[bank];
        if (later && least_from_later > before && least_from_later - before >= worst.lasting)
            worst = (PassRise){later, before, least_from_later - before};
        least_from_later = MIN(least_from_later, before);
        later = peak;
    }
    return worst;
}
