#include "replay/setup.h"

#include "base/memory.h"
#include "check/snapshots.h"

Setup setup_for_build(Setup wanted, const Build *build)
{
    const BudgetRequest *own = &module_options(build->module)->budget;
    wanted.build = build;
    wanted.rule = wanted.rule ? wanted.rule : build->rule;
    wanted.budget.stress = wanted.budget.stress ? wanted.budget.stress : own->stress;
    wanted.budget.release = own->release;
    return setup_for_function(wanted, 0);
}

Setup setup_for_function(Setup setup, uint32_t function)
{
    const Module *module = setup.build->module;
    setup.function = function;
    setup.snapshot = MIN(allocation_span(module, function).first, setup_snapshot_count(&setup) - 1);
    setup.treatment = module_kind(module) == INPUT_DUMP ? TAKE_AS_IT_IS : ALLOCATE_IF_NEEDED;
    return setup;
}

Setup setup_for_replay(Setup setup, Diag *diag)
{
    const Module *module = setup.build->module;
    setup.treatment = ALLOCATE_ANYWAY;
    if (module_kind(module) != INPUT_DUMP)
        return setup;
    uint32_t first = allocation_span(module, setup.function).first;
    setup.snapshot = first ? first - 1 : 0;
    const Snapshot *snapshot = module_snapshot(module, setup.function, setup.snapshot);
    diag_report(diag, SEVERITY_NOTE, (Location){module_source(module), snapshot->line, 0},
                "using @%s as it is %s %s; a dump lacks machineFunctionInfo, so MIR from "
                "llc -stop-before=greedy replays more faithfully",
                module_function_name(module, setup.function), snapshot->before ? "before" : "after",
                snapshot->pass);
    return setup;
}

Setup setup_for_result(Setup setup)
{
    AllocationSpan span = allocation_span(setup.build->module, setup.function);
    setup.snapshot = span.first <= span.last ? span.last : setup_snapshot_count(&setup) - 1;
    return setup;
}

Function *setup_load_function(const Setup *setup, Diag *diag)
{
    const Build *build = setup->build;
    Function *fn = module_load_snapshot(build->module, setup->function, setup->snapshot, diag);
    const RegisterLimit *limit = fn ? limits_find(&build->limits, fn->name) : NULL;
    if (limit)
        fn->attributes = limit_attributes(&fn->arena, fn->attributes, limit);
    return fn;
}

static bool budget_equals(const BudgetRequest *a, const BudgetRequest *b)
{
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (a->given[bank] != b->given[bank] || a->registers[bank] != b->registers[bank])
            return false;
    return a->stress == b->stress;
}

bool setup_equals(const Setup *a, const Setup *b)
{
    return a->build == b->build && a->function == b->function && a->snapshot == b->snapshot &&
           a->treatment == b->treatment && budget_equals(&a->budget, &b->budget) &&
           a->rule == b->rule && a->keep_sgpr_slots == b->keep_sgpr_slots &&
           a->ignores_compiler == b->ignores_compiler;
}

bool setup_asks_what_if(const Setup *wanted)
{
    const bool *given = wanted->budget.given;
    return given[BANK_SGPR] || given[BANK_VGPR] || given[BANK_AGPR] || wanted->rule ||
           wanted->keep_sgpr_slots;
}

bool setup_is_what_if(const Setup *setup)
{
    Setup own = setup_as_built(*setup);
    return !budget_equals(&setup->budget, &own.budget) || setup->keep_sgpr_slots ||
           strcmp(prologue_rule_yaml(setup->rule), prologue_rule_yaml(own.rule)) != 0 ||
           (setup->ignores_compiler && build_has_compiler(setup->build));
}

Setup setup_as_built(Setup setup)
{
    const BudgetRequest *own = &module_options(setup.build->module)->budget;
    setup.budget = (BudgetRequest){.stress = own->stress, .release = own->release};
    setup.rule = setup.build->rule;
    setup.rule_argument = NULL;
    setup.keep_sgpr_slots = setup.ignores_compiler = false;
    return setup;
}
