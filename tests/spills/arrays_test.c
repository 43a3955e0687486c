#include "spills/arrays.h"
#include "tests/harness/test.h"

/* What the last line assigns to, as `name:line`. */
static const char *assigned(const char *source)
{
    VEC(Lines) lines = {0};
    Lines rest = {source, source + strlen(source), 1};
    for (Lines line; lines_take(&rest, &line);)
        vec_push_in(test_arena(), lines, line);
    ArrayName array = array_assigned_at(lines.items, lines.count);
    return array.name ? test_format("%.*s:%u", (int)array.length, array.name, array.line) : "none";
}

TEST(arrays_are_named_only_if_they_are_private)
{
    CHECK_STRING(assigned(" float acc[4][4] = {};\n acc[i][j[2]] += a[i] * b;\n"), "acc:1");
    CHECK_STRING(assigned(" int i;\n vec<T, 4> x[4], v[4];\n if (x[0] == 1) v[i] = d * v[i];\n"),
                 "v:2");
    CHECK_STRING(assigned(" float c[4];\n}\nvoid f() {\n c[i] = 0;\n"), "none");
    CHECK_STRING(assigned(" float c[4];\n float *c = p;\n c[i] = 0;\n"), "none");
    CHECK_STRING(assigned(" __shared__ float tile[64];\n tile[i] = k[i];\n"), "none");
    CHECK_STRING(assigned(" float a[2], b[2];\n a[0] = b[1] = 0;\n"), "none");
    CHECK_STRING(assigned(" float a[2];\n s.a[0] = 1; // a[1] = 2\n"), "none");
}
