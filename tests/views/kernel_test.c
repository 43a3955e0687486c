/* The explorer on a compiled kernel that spills. */
#include "tests/views/screen.h"

/* Compiled once, to MIR with full debug information. */
static const char *kernel(void)
{
    const char *path = temp_path("swizzle.mir");
    temp_file("swizzle.hip", read_file("tests/spills/data/swizzle.hip"));
    CHECK_STATUS(RUN(require_tool("clang-22"), "-x", "hip", "--cuda-device-only", "-nogpulib",
                     "-nogpuinc", "--offload-arch=gfx906", "-O3", "-g", "-S", "-mllvm",
                     "-stop-before=greedy", "tests/spills/data/swizzle.hip", "-o", path),
                 0);
    return path;
}

TEST(a_kernel_opens_on_its_spills_and_enter_leads_to_the_line)
{
    const char *file = kernel();
    static const char *const sizes[] = {"80x24", "200x60"};
    for (int i = 0; i < 2; i++) {
        const char *opened = screen_sized(file, "", sizes[i]);
        CHECK_CONTAINS(row_with(opened, "VGPR  swizzle.hip:14"), "▸");
        CHECK_CONTAINS(opened, "hoisted");
        const char *source = screen_sized(file, "<Enter>", sizes[i]);
        CHECK_CONTAINS(row_with(source, "▸  14"), "sum += tile[");
        CHECK_CONTAINS(row_with(source, "▸  »"), "SI_SPILL_V32_RESTORE");
        const char *step = screen_sized(file, "<Enter><Enter>", sizes[i]);
        CHECK_CONTAINS(step, "[2 Code]");
        CHECK_CONTAINS(step, "stores  reloads  remats  cost");
    }
    CHECK_CONTAINS(screen(file, "]"), "[2 Code]");
    CHECK_CONTAINS(screen(file, "<Enter><lt>"), "[W Spills]");
}

TEST(the_source_and_the_code_follow_each_other)
{
    const char *file = kernel();
    const char *moved = screen_sized(file, "@G/data[lane] =<Enter>", "200x60");
    CHECK_CONTAINS(row_with(moved, " 2 Code"), "swizzle.hip:16");
    CHECK_CONTAINS(screen(file, "@2/DS_WRITE<Enter>"), "▸  11");
    CHECK_CONTAINS(screen(EVICT, "@"), "no line tables");
}

TEST(a_kernels_values_are_grouped_by_line_and_its_debug_code_is_hidden)
{
    const char *file = kernel();
    const char *grouped = screen_sized(file, "2", "200x60");
    CHECK_CONTAINS(grouped, "line peak");
    CHECK_CONTAINS(row_with(grouped, "▸  14"), "████");
    CHECK_CONTAINS(grouped, "line live");
    CHECK_CONTAINS(row_with(grouped, "↻bb."), "×");
    const char *plain = screen_sized(file, "2#", "200x60");
    CHECK_LACKS(plain, "line peak");
    CHECK_LACKS(plain, "line live");
    CHECK_LACKS(screen(file, "2g"), "DBG_VALUE");
    CHECK_CONTAINS(screen(file, "2:debug on<Enter>g"), "DBG_VALUE");
}

static double cost_shown(const char *shown)
{
    const char *row = strchr(strstr(shown, "stores  reloads  remats  cost"), '\n');
    size_t length = strcspn(row + 1, "\n");
    return strtod(memrchr(row, ' ', length + 1), NULL);
}

TEST(spills_can_be_taken_by_cost)
{
    const char *by_step = screen_sized(KERNEL, "s4O", "120x60");
    const char *first = screen_sized(KERNEL, "$s4O", "120x60");
    const char *second = screen_sized(KERNEL, "$ss4O", "120x60");
    CHECK(cost_shown(first) > cost_shown(by_step));
    CHECK(cost_shown(first) >= cost_shown(second) && step_shown(first) != step_shown(second));
    CHECK_INT(step_shown(screen(KERNEL, "$ssS")), step_shown(first));
}

TEST(blocks_count_their_spill_code_and_any_function_has_a_summary)
{
    CHECK_CONTAINS(row_with(screen_sized(EVICT, "", "200x60"), "▸bb.0"), "1s 1r");
    CHECK_CONTAINS(screen(EVICT, "W"), "1 VGPR spills");
    CHECK_CONTAINS(screen(EVICT, "W<Enter>"), ": spill %");
}
