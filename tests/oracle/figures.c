/* figures RELEASE CPU FILE: prints each function's budget and resources, for resources.py. */
#include "analysis/function_budget.h"
#include "analysis/reserved.h"
#include "analysis/resources.h"
#include "mir/read/module.h"

#include <stdio.h>
#include <stdlib.h>

/* One more than the highest register that the allocator may use. */
static uint32_t usable(Function *fn, Bank bank)
{
    /* llc moves it down once it has saved an SGPR, which the script makes a callee do. */
    if (!fn->info.is_entry)
        fn->info.sgpr_for_exec_copy = REG_NONE;
    const uint8_t *reserved = reserved_compute(&fn->arena, fn);
    uint32_t count = fn->budget.registers[bank];
    while (count && reserved_for(reserved, phys_tuple(bank, count - 1, 1)))
        count--;
    return count;
}

static void print_figure(const char *key, uint32_t figure)
{
    if (figure != FIGURE_UNKNOWN)
        printf(" %s=%u", key, figure);
}

static void print_function(Function *fn)
{
    Resources resources = resources_of_function(fn);
    printf("%s", fn->name);
    print_figure("usable_s", usable(fn, BANK_SGPR));
    print_figure("usable_v", usable(fn, BANK_VGPR));
    print_figure("usable_a", usable(fn, BANK_AGPR));
    print_figure("vgprs", resources.vgprs);
    print_figure("agprs", resources.agprs);
    print_figure("sgprs", resources.sgprs);
    print_figure("vgpr_spills", resources.vgpr_spills);
    print_figure("sgpr_spills", resources.sgpr_spills);
    print_figure("scratch", resources.scratch_bytes);
    print_figure("lds", resources.lds_bytes);
    print_figure("occupancy", resources.occupancy);
    print_figure("explained", resources.limits != 0);
    print_figure("bound", resources.registers_at_least);
    printf("\n");
}

static void print_module(const Module *module, const BudgetRequest *request, Diag *diag)
{
    for (uint32_t i = 0; i < module_function_count(module); i++) {
        Function *fn = module_load(module, i, diag);
        if (!fn)
            continue;
        fn->budget = function_budget(fn, request);
        print_function(fn);
        function_free(fn);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: figures RELEASE CPU FILE\n", stderr);
        return 2;
    }
    LoadOptions options = {.cpu = argv[2], .budget.release = (unsigned)strtoul(argv[1], NULL, 10)};
    Diag diag = {0};
    Module *module = module_open(argv[3], &options, &diag);
    if (module)
        print_module(module, &options.budget, &diag);
    FOR_EACH (diagnostic, diag.list)
        fprintf(stderr, "%s:%u: %s\n", argv[3], diagnostic->line, diagnostic->message);
    int status = diag.error_count ? 2 : 0;
    module_free(module);
    diag_free(&diag);
    return status;
}
