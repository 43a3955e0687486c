/* What regscope itself reads of containers, and of assembly before it is indexed. Without a PATH,
 * none of the programs that would read the rest is run. */
#include "compile/objects.h"
#include "compile/parts.h"
#include "mir/read/input.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setenv("PATH", "/nonexistent", 1);
    Arena arena = {0};
    Diag diag = {0};
    Plans plans = {0};
    Text text = {0};
    text_add_bytes(&text, (const char *)data, size);
    Source file = {"input", text_string(&text), size};
    InputKind kind = INPUT_MIR;
    if (is_binary_container(&file))
        plan_objects(&arena, &file, &(CompileOptions){0}, &plans, &diag);
    else if (input_prepare(file.name, &text, &kind, &diag) && kind == INPUT_ASSEMBLY)
        plan_assembly(&arena, &(Source){file.name, text.items, text.count}, &(CompileOptions){0},
                      &plans, &diag);
    fuzz_finish(&diag);
    text_free(&text);
    arena_free(&arena);
    return 0;
}
