#include "mir/read/assembly/stated.h"

#include "base/memory.h"
#include "tests/target/names.h"

static const char listing[] =
    "\t.type\t.Lleaf,@function\n"
    ".Lleaf:\n"
    "\t.set .Lleaf.num_vgpr, 70\n"
    "; Function info:\n"
    "; NumSgprs: 36\n"
    "; NumVgprs: 70\n"
    "\t.type\tk,@function\n"
    "k:\n"
    "; NumVgprs: 1 is only a comment here\n"
    "\t.set k.num_vgpr, max(32, .Lleaf.num_vgpr, later)\n"
    "\t.set k.uses_vcc, or(0, 1)\n"
    "; Kernel info:\n"
    "; TotalNumSgprs: 40+(extrasgprs(k.uses_vcc, 1, 1))\n"
    "; NumVgprs: k.num_vgpr\n"
    "; ScratchSize: undefined\n"
    "; LDSByteSize: 512 bytes/workgroup (compile time only)\n"
    "; Occupancy: occupancy(8, 8, 512, 8, 8, 46, max(totalnumvgprs(9, k.num_vgpr), 1, 0))\n"
    "\t.set later, 71\n"
    "amdhsa.kernels:\n"
    "  - .args:\n"
    "      - .name:           argument\n"
    "    .name:           k\n"
    "    .private_segment_fixed_size: 16\n"
    "    .sgpr_count:     1\n"
    "    .vgpr_spill_count: 3\n"
    "amdhsa.version:\n";

static bool find(const char *text, const char *function, StatedResources *stated)
{
    Subtarget subtarget = processor("gfx90a", NULL);
    StatedIndex *index = stated_index((Lines){text, text + strlen(text), 1});
    bool found = stated_find(index, function, &subtarget, stated);
    stated_free(index);
    return found;
}

TEST(stated_figures_come_from_comments_then_metadata)
{
    StatedResources stated;
    CHECK(find(listing, "k", &stated));
    CHECK_INT(stated.vgprs, 71);
    CHECK_INT(stated.sgprs, 46);
    CHECK_INT(stated.lds_bytes, 512);
    CHECK_INT(stated.occupancy, 5);
    CHECK_INT(stated.scratch_bytes, 16);
    CHECK_INT(stated.vgpr_spills, 3);
    CHECK_INT(stated.sgpr_spills, FIGURE_UNKNOWN);
}

TEST(stated_figures_belong_to_their_function)
{
    StatedResources stated;
    CHECK(find(listing, "leaf", &stated));
    CHECK_INT(stated.sgprs, 36);
    CHECK_INT(stated.occupancy, FIGURE_UNKNOWN);
    CHECK(!find(listing, "argument", &stated));
    CHECK_INT(stated.vgprs, FIGURE_UNKNOWN);
}

static uint32_t value_of(const char *expression)
{
    StatedResources stated;
    CHECK(find(test_replace(listing, "later, 71", test_format("later, %s", expression)), "k",
               &stated));
    return stated.vgprs;
}

TEST(a_stated_figure_that_makes_no_sense_is_unknown)
{
    static const char *const expressions[] = {
        "",
        "later",
        "k.num_vgpr",
        "max(1, 2",
        "max()",
        "99*2",
        "99 - 2",
        "min(80, 90)",
        "0x50",
        "99999999999999999999",
        "4294967294+1",
        "occupancy(8, 0, 512, 8, 8, 1, 1)",
    };
    CHECK_INT(value_of("(40+2) + max(30, 40)"), 82);
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        test_context("%s", expressions[i]);
        CHECK_INT(value_of(expressions[i]), FIGURE_UNKNOWN);
    }
}

TEST(a_deep_stated_figure_does_not_exhaust_the_stack)
{
    size_t depth = 1000000;
    char *brackets = ARENA_ARRAY(test_arena(), char, depth + 1);
    memset(brackets, '(', depth);
    CHECK_INT(value_of(brackets), FIGURE_UNKNOWN);
}

TEST(stated_figures_survive_a_cut_anywhere)
{
    StatedResources stated;
    for (int length = 0; listing[length]; length++)
        find(test_format("%.*s", length, listing), "k", &stated);
}
