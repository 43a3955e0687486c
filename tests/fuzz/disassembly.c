/* Only loads, and starts from short listings, so that the time goes into the readers. */
#include "mir/read/module.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diag diag = {0};
    Module *module = module_from_text("input", (const char *)data, size, &(LoadOptions){0}, &diag);
    bool wanted = module && module_kind(module) == INPUT_ASSEMBLY;
    for (uint32_t i = 0; wanted && i < module_function_count(module); i++) {
        Function *fn = module_load(module, i, &diag);
        if (fn)
            function_free(fn);
    }
    module_free(module);
    fuzz_finish(&diag);
    return wanted ? 0 : -1;
}
