#include "analysis/analyse.h"
#include "mir/copy.h"
#include "mir/print/print.h"
#include "mir/range_print.h"
#include "tests/harness/test.h"

static const char *code_and_intervals(const Function *fn)
{
    Text text = {0};
    print_function(&text, fn);
    FOR_EACH (vreg, fn->vregs)
        if ((*vreg)->interval)
            interval_print(&text, (*vreg)->interval);
    const char *kept = test_format("%s", text_string(&text));
    text_free(&text);
    return kept;
}

TEST(analysing_like_a_copy_gives_what_analysing_does)
{
    const char *two_components = "name: f\nbody: |\n  bb.0:\n"
                                 "    %0:vgpr_32 = IMPLICIT_DEF\n    S_NOP 0, implicit killed %0\n"
                                 "    %0 = IMPLICIT_DEF\n    %1:vgpr_32 = COPY killed %0\n";
    const char *const paths[] = {"samples/nbody.mir", temp_file("two.mir", two_components)};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        Diag diag = {0};
        Module *module = module_open(paths[i], &(LoadOptions){0}, &diag);
        Function *model = module_load(module, 0, &diag);
        Function *copy = function_copy(model);
        function_analyse(model);
        function_analyse_like(copy, model);
        CHECK_STRING(code_and_intervals(copy), code_and_intervals(model));
        function_free(copy);
        function_free(model);
        module_free(module);
        diag_free(&diag);
    }
}
