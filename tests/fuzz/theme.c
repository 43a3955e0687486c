#include "views/screen/theme.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diag diag = {0};
    Source source = fuzz_source(&diag.arena, data, size);
    Theme theme = {0};
    if (theme_parse(&theme, &source, &diag)) {
        theme_for_colours(&theme, 256);
        theme_for_colours(&theme, 8);
    }
    fuzz_finish(&diag);
    return 0;
}
