#include "exec/regions.h"

#include "alloc/alloc.h"
#include "analysis/analyse.h"
#include "mir/read/module.h"
#include "tests/harness/test.h"

static Module *module;

static Function *load(const char *path, const char *name)
{
    Diag diag = {0};
    module = module_open(path, &(LoadOptions){0}, &diag);
    CHECK(module);
    Function *fn = module_load(module, name ? module_find_function(module, name) : 0, &diag);
    CHECK(fn);
    diag_free(&diag);
    function_analyse(fn);
    return fn;
}

static void unload(Function *fn)
{
    function_free(fn);
    module_free(module);
}

static const char *spell_stack(const ExecRegion *region)
{
    if (!region)
        return "";
    return test_format("%s/%s", spell_stack(region->parent), region_kind_name(region->kind));
}

static const char *spell(ExecState state)
{
    static const char *const zeros[] = {"", " maybe zero", " zero"};
    return test_format("%s%s%s%s", state.region ? spell_stack(state.region) : "/",
                       zeros[state.zero], state.before_restore ? " window" : "",
                       state.after_narrow ? " narrowed" : "");
}

/* The state at each `S_NOP`, in order. */
static const char *states_at_marks(const char *name)
{
    Function *fn = load("tests/exec/data/regions.mir", name);
    ExecMap *map = exec_map_new(fn);
    const char *states = "";
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (strcmp(instr->opcode->name, "S_NOP") == 0)
                states = test_format("%s, %s", states, spell(exec_at(map, instr)));
    exec_map_free(map);
    unload(fn);
    return states + 2;
}

TEST(a_flow_block_has_both_arms_on_between_its_exec_writes)
{
    CHECK_STRING(states_at_marks("if_else"), "/, /if, /if maybe zero window, /, /else, /");
}

TEST(exec_is_zero_after_a_loop_except_in_wwm)
{
    CHECK_STRING(states_at_marks("loop_in_if"),
                 "/if, /if/loop, /if/loop zero window, "
                 "/if/loop/WWM window, /if/loop zero window, /if, /");
}

TEST(a_waterfall_narrows_for_each_trip)
{
    CHECK_STRING(states_at_marks("waterfall"),
                 "/waterfall, /waterfall/trip, /waterfall zero window, /");
}

TEST(a_kill_opens_no_region_and_the_live_mask_ends_wqm)
{
    CHECK_STRING(states_at_marks("quads_and_kill"), "/WQM, /WQM, /");
}

TEST(a_restore_from_a_spill_lane_closes_the_regions_within)
{
    CHECK_STRING(states_at_marks("physical_wave32"), "/if/if, /");
}

TEST(a_region_names_its_save_its_narrowing_and_its_restore)
{
    Function *fn = load("tests/exec/data/regions.mir", "if_else");
    ExecMap *map = exec_map_new(fn);
    const ExecRegion *then = exec_at_top(map, fn->blocks.items[1]).region;
    CHECK_STRING(then->save->opcode->name, "COPY");
    CHECK_STRING(then->narrow->opcode->name, "S_MOV_B64_term");
    CHECK(then->restore == exec_block_restore(map, fn->blocks.items[2]));
    CHECK_STRING(reg_name(fn, region_saved_mask(then)).text, "%3");

    const ExecRegion *otherwise = exec_at_top(map, fn->blocks.items[3]).region;
    CHECK(otherwise->save == then->restore);
    CHECK(otherwise->restore == fn->blocks.items[4]->first);
    CHECK_STRING(spell(exec_at(map, fn->blocks.items[2]->last)), "/else narrowed");
    exec_map_free(map);
    unload(fn);
}

TEST(the_allocators_own_brackets_turn_all_lanes_on)
{
    Diag diag = {0};
    Function *fn = load("tests/passes/data/wwm-copies.mir", NULL);
    ExecMap *map = exec_map_new(fn);
    AllocOptions options = {.rule = prologue_rule_load(test_arena(), NULL, &diag)};
    Trace *trace = allocate(fn, &options, &diag);
    unsigned brackets = 0;
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block) {
            if (exec_change(map, instr) == EXEC_KEEPS)
                continue;
            bool opens = brackets++ % 2 == 0;
            CHECK_INT(exec_change(map, instr), opens ? EXEC_WIDENS : EXEC_RETURNS);
            CHECK(exec_after(map, exec_at(map, instr), instr).bracket == (opens ? instr : NULL));
        }
    CHECK_INT(brackets, 4);
    exec_map_free(map);
    trace_free(trace);
    diag_free(&diag);
    unload(fn);
}

/* A map from the input must describe the allocated code as a map of that code itself does. */
static void check_stable_under_allocation(const char *path)
{
    test_context("%s", path);
    Diag diag = {0};
    Function *fn = load(path, NULL);
    ExecMap *early = exec_map_new(fn);
    AllocOptions options = {.rule = prologue_rule_load(test_arena(), NULL, &diag)};
    Trace *trace = allocate(fn, &options, &diag);
    ExecMap *late = exec_map_new(fn);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            CHECK_STRING(spell(exec_at(late, instr)), spell(exec_at(early, instr)));
    exec_map_free(late);
    exec_map_free(early);
    trace_free(trace);
    diag_free(&diag);
    unload(fn);
}

TEST(regions_are_the_same_before_and_after_allocation)
{
    Paths samples = files_matching("samples/*.mir");
    FOR_EACH (path, samples)
        check_stable_under_allocation(*path);
    check_stable_under_allocation("tests/passes/data/wwm-copies.mir");
}
